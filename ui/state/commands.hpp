#pragma once

#include "ui/state/command.hpp"

#include <QAction>

#include <span>

namespace ti::ui {

/// Owns a QAction for every command of the window. Pages connect to the ones that they carry out.
class Commands : public QObject {
public:
    Commands();

    [[nodiscard]] static std::span<const CommandInfo> table();
    [[nodiscard]] QAction* operator[](Command command) const { return m_actions[static_cast<std::size_t>(command)]; }

    /// Returns the available commands whose menu and text contain every word of the query. Those whose text starts with
    /// the query come first.
    [[nodiscard]] std::vector<CommandInfo> matching(const QString& query) const;

    template <class Handler>
    void on(Command command, QObject* receiver, Handler handler) const {
        connect((*this)[command], &QAction::triggered, receiver, std::move(handler));
    }

private:
    std::vector<QAction*> m_actions;
};

} // namespace ti::ui

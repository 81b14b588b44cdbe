#pragma once

#include "ui/state/commands.hpp"

#include <QLineEdit>
#include <QTreeWidget>

namespace ti::ui {

/// Finds a command by a few letters of its name, and runs it.
class CommandPalette : public QFrame {
public:
    CommandPalette(const Commands& commands, QWidget* window);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search();
    void run(int row);

    const Commands& m_commands;
    std::vector<CommandInfo> m_found;
    QLineEdit* m_query = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
};

} // namespace ti::ui

#pragma once

#include "core/inspector/inspector.hpp"

#include <QObject>

namespace ti::ui {

/// The contract that every tensor and folder is checked against.
class ContractInUse : public QObject {
    Q_OBJECT
public:
    /// Returns null if no contract is in use.
    [[nodiscard]] const std::shared_ptr<const Contract>& get() const { return m_contract; }
    /// Returns the path of its file, or a description if it has no file.
    [[nodiscard]] const QString& name() const { return m_name; }

    void set(std::shared_ptr<const Contract> contract, const QString& name) {
        m_contract = std::move(contract);
        m_name = name;
        emit replaced();
        emit changed();
    }

    void rename(const QString& name) {
        m_name = name;
        emit changed();
    }

signals:
    /// Another contract, or none, is in use.
    void replaced();
    /// The contract or its name has changed.
    void changed();

private:
    std::shared_ptr<const Contract> m_contract;
    QString m_name;
};

} // namespace ti::ui

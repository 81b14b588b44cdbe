#pragma once

#include "ui/state/contract_in_use.hpp"
#include "ui/state/file_watcher.hpp"
#include "ui/state/model_in_use.hpp"
#include "ui/state/notifications.hpp"

namespace ti::ui {

/// Owns the open documents, and has each checked against the contract and the model in use.
class DocumentList : public QObject {
    Q_OBJECT
public:
    DocumentList(const ContractInUse& contract, const ModelInUse& model, Notifications& notifications);

    [[nodiscard]] const std::vector<Document*>& all() const { return m_documents; }
    [[nodiscard]] bool contains(const Document* document) const {
        return std::ranges::count(m_documents, document) > 0;
    }

    Document& add(Origin origin, Document::Request request);
    /// Like `add`, but returns the existing document if the file is already open.
    Document& openFile(const Origin& origin, const Document::Request& request);
    /// Opens a tensor that is in memory. If a document has the same name, it gets the new bytes and keeps its view.
    Document& openBytes(const Origin& origin);
    void close(const Document* document);
    void closeIf(const std::function<bool(const Document&)>& shouldClose);
    void setClassNames(std::shared_ptr<const ClassNames> names);

signals:
    /// A document was added or closed, or its content or outcome has changed.
    void changed();
    /// One or more documents were closed. They are deleted once control returns to the event loop.
    void closed();
    void contentChanged(const ti::ui::Document* document);
    void viewChanged(const ti::ui::Document* document);
    /// A stale file has been read again, so an error about it no longer applies.
    void recovered();

private:
    const ContractInUse& m_contract;
    const ModelInUse& m_model;
    Notifications& m_notifications;
    std::shared_ptr<const ClassNames> m_classNames;
    std::vector<Document*> m_documents;
    FileWatcher m_watcher{m_documents};
};

} // namespace ti::ui

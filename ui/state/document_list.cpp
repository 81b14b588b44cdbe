#include "ui/state/document_list.hpp"

#include "core/base/english.hpp"
#include "ui/jobs/qt_text.hpp"

namespace ti::ui {

DocumentList::DocumentList(const ContractInUse& contract, const ModelInUse& model, Notifications& notifications)
    : m_contract(contract), m_model(model), m_notifications(notifications) {
    connect(&contract, &ContractInUse::replaced, this, [this] {
        for (Document* document : m_documents)
            document->setContract(m_contract.get());
    });
    connect(&model, &ModelInUse::replaced, this, [this] {
        for (Document* document : m_documents)
            document->setModel(m_model.get());
    });
}

Document& DocumentList::add(Origin origin, Document::Request request) {
    request.options.contract = m_contract.get();
    request.options.model = m_model.get();
    request.options.choices.classNames = m_classNames;
    auto* document = new Document(std::move(origin), std::move(request), this);
    m_documents.push_back(document);
    connect(document, &Document::contentChanged, this, [this, document, isFirstRead = true]() mutable {
        if (std::exchange(isFirstRead, false) && !document->origin().path.isEmpty()) {
            m_watcher.update();
            emit m_notifications.fileOpened(document->origin().path);
        }
        emit changed();
        emit contentChanged(document);
    });
    connect(document, &Document::viewChanged, this, [this, document] { emit viewChanged(document); });
    connect(document, &Document::tonesChanged, this, &DocumentList::changed);
    connect(document, &Document::recovered, this, &DocumentList::recovered);
    connect(document, &Document::failed, this, [this, document](const QString& cause) {
        m_notifications.reportFailure(cause);
        if (!document->content().source)
            close(document);
    });
    emit changed();
    return *document;
}

Document& DocumentList::openFile(const Origin& origin, const Document::Request& request) {
    for (Document* document : m_documents)
        if (!origin.bytes && document->origin().path == origin.path)
            return *document;
    return add(origin, request);
}

Document& DocumentList::openBytes(const Origin& origin) {
    const auto sameName = std::ranges::find_if(m_documents, [&](const Document* document) {
        return document->origin().bytes && document->origin().name == origin.name;
    });
    if (sameName == m_documents.end())
        return add(origin, {});
    if (origin.isUnnamed) {
        // Each run of a script numbers its unnamed tensors from 1, so the same name does not mean the same tensor.
        close(*sameName);
        return add(origin, {});
    }
    (*sameName)->replaceBytes(origin.bytes.value());
    return **sameName;
}

void DocumentList::close(const Document* document) {
    closeIf([document](const Document& other) { return &other == document; });
}

void DocumentList::closeIf(const std::function<bool(const Document&)>& shouldClose) {
    const std::size_t countBefore = m_documents.size();
    for (Document* document : std::vector(m_documents)) {
        if (!shouldClose(*document))
            continue;
        std::erase(m_documents, document);
        document->disconnect(this);
        document->deleteLater();
    }
    if (m_documents.size() == countBefore)
        return;
    m_watcher.update();
    emit closed();
    emit changed();
}

void DocumentList::setClassNames(std::shared_ptr<const ClassNames> names) {
    m_classNames = std::move(names);
    for (Document* document : m_documents)
        document->changeChoices([this](Choices& choices) { choices.classNames = m_classNames; });
    const QString count = qs(counted(std::ssize(*m_classNames), "name"));
    emit m_notifications.statusMessage(tr("Class ids are now shown with %1.").arg(count));
}

} // namespace ti::ui

#include "ui/state/navigation.hpp"

namespace ti::ui {

Navigation::Navigation(const DocumentList& documents, OpenTraces& traces, const ModelInUse& model,
                       const ModelPair& modelPair)
    : m_documents(documents), m_traces(traces), m_model(model), m_modelPair(modelPair) {
    connect(&documents, &DocumentList::closed, this, &Navigation::forgetClosedDocuments);
    connect(&documents, &DocumentList::contentChanged, this, [this](const Document* document) {
        if (document == m_current)
            emit contentChanged();
    });
    connect(&documents, &DocumentList::viewChanged, this, [this](const Document* document) {
        if (document == m_current)
            emit viewChanged();
    });
    connect(&traces, &OpenTraces::changed, this, [this] {
        if (m_page == PageId::Trace && m_traces.current() == nullptr)
            select(m_current);
    });
    connect(&modelPair, &ModelPair::changed, this, [this] {
        if (m_page == PageId::Layers && !m_modelPair.isOpen())
            select(m_current);
    });
    connect(&model, &ModelInUse::changed, this, [this] {
        if (m_page == PageId::Model && !m_model.isLoadedOrLoading())
            select(m_current);
    });
}

Document* Navigation::documentOn(PageId page) const {
    const bool isRead = m_current != nullptr && m_current->inspection() != nullptr;
    return m_page == page && isRead ? m_current : nullptr;
}

PageId Navigation::pageFor(const Document* document) const {
    if (document != nullptr) {
        // Selecting a side of the comparison in front does not leave it, so that the user can pick another entry.
        const bool isSide = m_pair && m_pair->contains(document);
        return m_page == PageId::Compare && isSide ? PageId::Compare : PageId::Tensor;
    }
    if (m_traces.current() != nullptr)
        return PageId::Trace;
    if (m_modelPair.isOpen())
        return PageId::Layers;
    return m_model.isLoadedOrLoading() ? PageId::Model : PageId::Welcome;
}

void Navigation::showPage(PageId page) {
    m_page = page;
    emit changed();
}

void Navigation::select(Document* document) {
    const bool leavesReadDocument = document != m_current && m_current != nullptr && m_current->content().source;
    if (leavesReadDocument)
        m_previous = m_current;
    m_current = document;
    showPage(pageFor(document));
}

void Navigation::select(OpenTrace& trace) {
    // Selecting B again keeps its comparison, so that a new run of B is compared at once.
    if (&trace != m_traces.current())
        m_traces.select(trace);
    showPage(PageId::Trace);
}

void Navigation::compare(Document& a, Document& b) {
    // Here and below, an ended pair lives until the views have been told to let go of it.
    std::unique_ptr<DocumentPair> ended;
    const bool isSamePair = m_pair && &m_pair->a() == &a && &m_pair->b() == &b;
    if (!isSamePair) {
        ended = std::exchange(m_pair, std::make_unique<DocumentPair>(a, b, nullptr));
        connect(m_pair.get(), &DocumentPair::resultChanged, this, &Navigation::comparisonChanged);
    }
    m_page = PageId::Compare;
    select(&b);
}

void Navigation::endComparison() {
    const std::unique_ptr<DocumentPair> ended = std::move(m_pair);
    select(m_current);
}

void Navigation::audit(const QString& path) {
    m_auditedPath = path;
    showPage(PageId::Audit);
    emit auditRequested();
}

void Navigation::forgetClosedDocuments() {
    const bool pairIsOpen = m_pair && m_documents.contains(&m_pair->a()) && m_documents.contains(&m_pair->b());
    const std::unique_ptr<DocumentPair> ended = pairIsOpen ? nullptr : std::move(m_pair);
    if (!m_documents.contains(m_previous))
        m_previous = nullptr;
    if (!m_documents.contains(m_current))
        m_current = std::exchange(m_previous, nullptr);
    if (m_current == nullptr && !m_documents.all().empty())
        m_current = m_documents.all().back();
    const bool pageStays = m_page == PageId::Audit || m_page == PageId::Trace || m_page == PageId::Layers;
    showPage(pageStays ? m_page : pageFor(m_current));
}

} // namespace ti::ui

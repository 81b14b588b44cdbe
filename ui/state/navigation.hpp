#pragma once

#include "ui/state/document_list.hpp"
#include "ui/state/document_pair.hpp"
#include "ui/state/model_pair.hpp"
#include "ui/state/traces/open_traces.hpp"

namespace ti::ui {

enum class PageId : std::uint8_t { Welcome, Tensor, Compare, Audit, Model, Trace, Layers };

/// Knows which page is in front and what it shows, and moves to another page when that is closed.
class Navigation : public QObject {
    Q_OBJECT
public:
    Navigation(const DocumentList& documents, OpenTraces& traces, const ModelInUse& model, const ModelPair& modelPair);

    [[nodiscard]] PageId page() const { return m_page; }
    /// Returns the selected document, which in a comparison is usually B, or null if none is open.
    [[nodiscard]] Document* current() const { return m_current; }
    /// Returns the current document if `page` is in front and the document has been read, and otherwise null.
    [[nodiscard]] Document* documentOn(PageId page) const;
    [[nodiscard]] DocumentPair* documentPair() const { return m_pair.get(); }
    /// Returns an empty string until a dataset has been audited.
    [[nodiscard]] const QString& auditedPath() const { return m_auditedPath; }

    void showPage(PageId page);
    /// With null, it shows whatever else is open: a trace, two models, the model, or the welcome page.
    void select(Document* document);
    void select(OpenTrace& trace);
    void compare(Document& a, Document& b);
    void endComparison();
    void audit(const QString& path);

signals:
    /// Another page, document or comparison is in front.
    void changed();
    /// These pass on the signals of the current document and of the comparison.
    void contentChanged();
    void viewChanged();
    void comparisonChanged();
    void auditRequested();

private:
    [[nodiscard]] PageId pageFor(const Document* document) const;
    void forgetClosedDocuments();

    const DocumentList& m_documents;
    OpenTraces& m_traces;
    const ModelInUse& m_model;
    const ModelPair& m_modelPair;
    PageId m_page = PageId::Welcome;
    Document* m_current = nullptr;
    Document* m_previous = nullptr; ///< It becomes current again when the current document is closed.
    std::unique_ptr<DocumentPair> m_pair;
    QString m_auditedPath;
};

} // namespace ti::ui

#pragma once

#include "ui/state/command.hpp"
#include "ui/state/document_pair.hpp"
#include "ui/state/file_watcher.hpp"
#include "ui/state/model_in_use.hpp"
#include "ui/state/traces/open_traces.hpp"

class QMimeData;

namespace ti::ui {

/// The open documents, and what is being done with them.
class Workspace : public QObject {
    Q_OBJECT
public:
    enum class Page : std::uint8_t { Welcome, Tensor, Compare, Audit, Model, Trace };

    Workspace();

    [[nodiscard]] const std::vector<Document*>& documents() const { return m_documents; }
    [[nodiscard]] Document* current() const { return m_current; }
    [[nodiscard]] Page page() const { return m_page; }
    [[nodiscard]] DocumentPair* documentPair() const { return m_documentPair.get(); }
    [[nodiscard]] OpenTraces& traces() { return m_traces; }
    [[nodiscard]] const OpenTraces& traces() const { return m_traces; }
    [[nodiscard]] const std::shared_ptr<const Contract>& contract() const { return m_contract; }
    [[nodiscard]] const QString& contractName() const { return m_contractName; }
    [[nodiscard]] const ModelPtr& model() const { return m_model.get(); }
    /// The name of one that is being read; else empty.
    [[nodiscard]] const QString& loadingModel() const { return m_model.loadingName(); }
    /// Empty until one has been audited.
    [[nodiscard]] const QString& auditedFolder() const { return m_auditedFolder; }
    /// The current document if `page` is in front and its first reading is in; else null.
    [[nodiscard]] Document* shownOn(Page page) const;
    [[nodiscard]] bool offers(Needs needs) const;
    /// The one that the user chose, or else the one that suits the document's backend.
    [[nodiscard]] Dialect dialectFor(const Document* document) const;
    /// Every file that is being read, which no output may replace.
    [[nodiscard]] std::vector<Path> inputs() const;

    /// Takes tensors, images, models, traces, contracts, class names and folders. Exactly two tensors are compared,
    /// and so are two traces.
    void open(const QStringList& paths, const Document::Request& request = {});
    /// Takes the paths or the image of a drop or a paste. False if it holds neither.
    bool open(const QMimeData& data);
    /// Opens a file as B, against the current document or trace.
    void openAgainstCurrent(const QString& path);
    /// Opens a file's entries, even if it is a model.
    void openAsTensors(const QString& path);
    /// Its page comes to the front unless a tensor or an audit is there.
    void openModel(const QString& path);
    void removeModel() { m_model.remove(); }
    /// A known name replaces that document's bytes and keeps its view, unless it is only passing.
    Document& openBytes(const Origin& origin);
    /// It comes from a run of the user's own, so it may be run again without a question.
    void openSentTrace(const QString& name, const Bytes& bytes, const QStringList& arguments);
    /// One entry of a trace, in place of an earlier document of that name.
    void openStep(const Origin& origin, const Document::Request& request);
    void select(Document* document);
    void select(OpenTrace& trace);
    void close(Document* document);
    void closeAll();
    void showPage(Page page);
    void compare(Document& a, Document& b);
    void endComparison();
    void setDialect(Dialect dialect);
    /// Puts it on the clipboard, and tells the user "Copied `what`."
    void copy(const QString& text, const QString& what);

    void setContract(std::shared_ptr<const Contract> contract, const QString& name);
    void renameContract(const QString& name);
    void auditFolder(const QString& folder);
    /// For work whose result is a file: tells the user when it is written, or why not.
    using Writer = std::function<void(const Inspector&, const Path&)>;
    void write(const QString& path, const Writer& writer, const std::function<void()>& then = {});

    /// Work of which every start counts.
    template <class Work, class Done>
    void runOnce(const QString& label, Work work, const Done& done) {
        Job* job = newJob();
        job->start(label, std::move(work), [job, done](const auto& result) {
            job->parent()->deleteLater();
            done(result);
        });
    }

signals:
    void documentsChanged();
    /// Another page, document or comparison is in front.
    void focusChanged();
    /// These two pass on the current document's signals.
    void contentChanged();
    void viewChanged();
    void comparisonChanged();
    void contractChanged();
    /// Another one is in use, or is awaited.
    void modelChanged();
    void dialectChanged();
    void auditRequested();
    void rejected(const QString& message);
    /// A stale file has been read again, so what was refused because of it would now work.
    void recovered();
    void told(const QString& message);
    /// What is under the cursor; empty once nothing is.
    void pointed(const QString& text);
    void opened(const QString& path);

private:
    /// Its parent is there to be deleted once it is done.
    Job* newJob();
    void setClassNames(std::shared_ptr<const ClassNames> names);
    void takeModel();
    void followTraces();
    void openTraces(const std::vector<Origin>& origins);
    Document& add(Origin origin, Document::Request request);
    Document& openFile(const Origin& origin, const Document::Request& request);

    std::vector<Document*> m_documents;
    Document* m_current = nullptr;
    Document* m_previous = nullptr;
    Page m_page = Page::Welcome;
    std::unique_ptr<DocumentPair> m_documentPair;
    std::shared_ptr<const Contract> m_contract;
    QString m_contractName;
    ModelInUse m_model;
    OpenTraces m_traces;
    std::shared_ptr<const ClassNames> m_classNames;
    std::optional<Dialect> m_dialect;
    QString m_auditedFolder;
    QTimer m_trimTimer;
    FileWatcher m_watcher{m_documents};
};

} // namespace ti::ui

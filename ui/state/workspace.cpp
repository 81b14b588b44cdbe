#include "ui/state/workspace.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/formats.hpp"
#include "core/report/check_text.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QFileInfo>

namespace ti::ui {
namespace {

bool isPicture(const QString& path) {
    const Format* format = formatOfExtension(extensionOf(pathOfQs(path)));
    return format != nullptr && format->holds == Format::Holds::Pictures;
}

Origin originOf(const QString& path) {
    const QString absolute = absolutePathOf(path);
    return {shownNameOf(absolute), absolute, {}};
}

/// What a drop holds.
struct Sorted {
    std::vector<Origin> files;
    QString folder;
    QString contractName;
    std::shared_ptr<const Contract> contract;
    QStringList rejections;
};

Sorted sorted(const QStringList& paths, const Control& control) {
    Sorted drop;
    for (const QString& path : paths) {
        try {
            const KeptInput input(pathOfQs(path), control);
            if (std::error_code error; std::filesystem::is_directory(input.path(), error)) {
                drop.folder = absolutePathOf(path);
            } else if (input.holdsJson()) {
                drop.contract = std::make_shared<const Contract>(Inspector::openContract(input));
                drop.contractName = absolutePathOf(path);
            } else {
                drop.files.push_back(input.piped() ? Origin{shownNameOf(path), {}, input.piped()} : originOf(path));
            }
        } catch (const InputError& error) {
            drop.rejections << qs(error.what());
        }
    }
    return drop;
}

} // namespace

Workspace::Workspace() {
    // The folder is watched too, since a file that is replaced or deleted drops out of the watch.
    const auto notice = [this](const QString& changed) {
        for (Document* document : m_documents)
            if (const QString& path = document->origin().path;
                !path.isEmpty() && (path == changed || QFileInfo(path).path() == changed))
                document->noticeChange();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, notice);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this, notice](const QString& folder) {
        watch();
        notice(folder);
    });
}

Dialect Workspace::dialect() const {
    return m_dialect.value_or(m_current != nullptr && m_current->content().tensor
                                  ? dialectOf(m_current->content().tensor->backend)
                                  : Dialect::NumPy);
}

void Workspace::setDialect(Dialect dialect) {
    m_dialect = dialect;
    emit contentChanged();
}

std::vector<Path> Workspace::inputs() const {
    std::vector<Path> paths;
    for (const Document* document : m_documents)
        paths.push_back(pathOfQs(document->origin().path));
    return paths;
}

Job* Workspace::newJob() {
    auto* owner = new QObject(this);
    const auto onFailure = [this, owner](const QString& cause) {
        owner->deleteLater();
        if (!cause.isEmpty())
            emit rejected(cause);
    };
    return new Job(Job::Lane::Files, onFailure, owner);
}

void Workspace::open(const QStringList& paths, const Document::Request& request) {
    runOnce(
        tr("Opening"), [paths](const Control& control) { return sorted(paths, control); },
        [this, request](const Sorted& drop) {
            for (const QString& rejection : drop.rejections)
                emit rejected(rejection);
            if (drop.contract)
                setContract(drop.contract, drop.contractName);
            std::vector<Document*> added;
            for (const Origin& origin : drop.files)
                added.push_back(&openFile(origin, request));
            // A picture is the source of a tensor, never its suspect, whichever came first.
            if (added.size() == 2 && isPicture(drop.files[1].name) && !isPicture(drop.files[0].name))
                std::swap(added[0], added[1]);
            if (added.size() == 2 && added[0] != added[1])
                compare(*added[0], *added[1]);
            else if (!added.empty() || m_documents.empty())
                select(added.empty() ? nullptr : added[0]);
            if (!drop.folder.isEmpty())
                auditFolder(drop.folder);
        });
}

void Workspace::openAgainstCurrent(const QString& path) {
    Document* a = m_page == Page::Compare ? &m_pairing->a() : m_current;
    Document& b = openFile(originOf(path), {});
    a != nullptr&& a != &b ? compare(*a, b) : select(&b);
}

Document& Workspace::openFile(const Origin& origin, const Document::Request& request) {
    for (Document* document : m_documents)
        if (!origin.bytes && document->origin().path == origin.path)
            return *document;
    return add(origin, request);
}

Document& Workspace::openBytes(const QString& name, const Bytes& bytes) {
    for (Document* document : m_documents) {
        if (document->origin().bytes && document->origin().name == name) {
            document->replaceBytes(bytes);
            return *document;
        }
    }
    return add({name, {}, bytes}, {});
}

Document& Workspace::add(Origin origin, Document::Request request) {
    request.options.contract = m_contract;
    auto* document = new Document(std::move(origin), std::move(request), this);
    m_documents.push_back(document);
    connect(document, &Document::contentChanged, this, [this, document, first = true]() mutable {
        if (std::exchange(first, false) && !document->origin().path.isEmpty()) {
            watch();
            if (document->origin().path.isValidUtf16()) // The list of recent files cannot store other names.
                emit opened(document->origin().path);
        }
        emit documentsChanged();
        if (document == m_current)
            emit contentChanged();
    });
    connect(document, &Document::viewChanged, this, [this, document] {
        if (document == m_current)
            emit viewChanged();
    });
    connect(document, &Document::failed, this, [this, document](const QString& cause) {
        if (!cause.isEmpty())
            emit rejected(cause);
        if (!document->content().source)
            close(document);
    });
    emit documentsChanged();
    return *document;
}

void Workspace::watch() {
    QSet<QString> wanted;
    for (const Document* document : m_documents)
        if (const QString& path = document->origin().path; !path.isEmpty() && document->content().source)
            wanted << path << QFileInfo(path).path();
    for (const QString& path : m_watcher.files() + m_watcher.directories())
        if (!wanted.remove(path))
            m_watcher.removePath(path);
    for (const QString& path : wanted)
        m_watcher.addPath(path);
}

void Workspace::select(Document* document) {
    if (document != m_current && m_current != nullptr && m_current->content().source)
        m_previous = m_current;
    m_current = document;
    // A side of the comparison that is in front stays there, so that its file or a new version can be picked.
    const bool paired =
        m_page == Page::Compare && m_pairing && (document == &m_pairing->a() || document == &m_pairing->b());
    showPage(document == nullptr ? Page::Welcome : paired ? Page::Compare : Page::Tensor);
}

void Workspace::close(Document* document) {
    if (std::erase(m_documents, document) == 0)
        return;
    const bool paired = m_pairing && (document == &m_pairing->a() || document == &m_pairing->b());
    const std::unique_ptr<Pairing> ended = paired ? std::move(m_pairing) : nullptr;
    m_previous = m_previous == document ? nullptr : m_previous;
    if (m_current == document)
        m_current = m_previous != nullptr ? std::exchange(m_previous, nullptr)
                    : m_documents.empty() ? nullptr
                                          : m_documents.back();
    document->disconnect(this);
    document->deleteLater();
    watch();
    emit documentsChanged();
    m_page == Page::Audit ? showPage(m_page) : select(m_current);
}

void Workspace::showPage(Page page) {
    m_page = page;
    emit focusChanged();
}

void Workspace::compare(Document& a, Document& b) {
    const bool same = m_pairing && &m_pairing->a() == &a && &m_pairing->b() == &b;
    const std::unique_ptr<Pairing> ended =
        same ? nullptr : std::exchange(m_pairing, std::make_unique<Pairing>(a, b, nullptr));
    m_page = Page::Compare;
    select(&b);
}

void Workspace::endComparison() {
    const std::unique_ptr<Pairing> ended = std::move(m_pairing);
    select(m_current);
}

void Workspace::setContract(std::shared_ptr<const Contract> contract, const QString& name) {
    m_contract = std::move(contract);
    m_contractName = name;
    for (Document* document : m_documents)
        document->setContract(m_contract);
    emit contractChanged();
    if (m_contract)
        emit told(tr("Every tensor and folder is now checked against %1.").arg(QFileInfo(name).fileName()));
    if (m_page == Page::Audit)
        auditFolder(m_audit.folder);
}

void Workspace::auditFolder(const QString& folder) {
    m_audit = {folder, {}, tr("Checking the files...")};
    const auto work = [folder, given = m_contract](const Control& control) {
        FileList files;
        files.add(pathOfQs(folder), control);
        if (files.paths.empty())
            reject("{}: no tensors or pictures in it ({} skipped)", printable(textOf(pathOfQs(folder))), files.skipped);
        AuditReport report{folder, {}, {}};
        const auto take = [&](const CheckResult& result) {
            report.rows.push_back({qsOfPath(pathOf(result.file)), result.status(), qs(checkDetails(result))});
        };
        const AuditTotals totals = Inspector(control).audit(files, given ? *given : Contract::minimal(), {}, {}, take);
        report.summary = qs(totalsText(totals) + "\n" + figuresText(totals)).trimmed();
        return report;
    };
    m_auditJob.start(tr("Auditing %1").arg(QFileInfo(folder).fileName()), work, [this](const AuditReport& report) {
        m_audit = report;
        emit auditChanged();
    });
    showPage(Page::Audit);
    emit auditChanged();
}

void Workspace::failToAudit(const QString& cause) {
    m_audit.summary = cause.isEmpty() ? tr("The audit was cancelled.") : cause;
    emit auditChanged();
}

void Workspace::renameContract(const QString& name) {
    m_contractName = name;
    emit contractChanged();
}

void Workspace::write(const QString& path, const Writer& writer, const std::function<void()>& then) {
    runOnce(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [path, writer, kept = inputs()](const Control& control) {
            writer(Inspector(control, kept), pathOfQs(path));
            return path;
        },
        [this, then](const QString& written) {
            emit told(tr("Saved %1").arg(written));
            if (then)
                then();
        });
}

} // namespace ti::ui

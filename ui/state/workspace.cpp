#include "ui/state/workspace.hpp"

#include "core/base/text.hpp"
#include "core/io/formats.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/state/dropped.hpp"

#include <QBuffer>
#include <QClipboard>
#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QImage>
#include <QMimeData>

#include <malloc.h>

namespace ti::ui {
namespace {

bool isImage(const QString& path) {
    const Format* format = formatOfExtension(extensionOf(pathOfQs(path)));
    return format != nullptr && format->content == Format::Content::Images;
}

/// Gives freed memory back to the system, which the allocator would otherwise keep for the next tensor.
bool trimHeap(const Control& /*control*/) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return true;
}

} // namespace

Workspace::Workspace() {
    // By then the workers have let go of a closed document too.
    m_trimTimer.setInterval(std::chrono::milliseconds(500));
    m_trimTimer.setSingleShot(true);
    connect(&m_trimTimer, &QTimer::timeout, this, [this] { runOnce({}, trimHeap, [](bool) {}); });
    connect(&m_model, &ModelInUse::changed, this, &Workspace::takeModel);
    connect(&m_model, &ModelInUse::loadingChanged, this, &Workspace::modelChanged);
    connect(&m_model, &ModelInUse::failed, this, [this](const QString& cause) {
        if (!cause.isEmpty())
            emit rejected(cause);
        if (m_page == Page::Model && !model())
            select(m_current);
    });
    connect(&m_model, &ModelInUse::opened, this, [this](const QString& path) {
        if (path.isValidUtf16() && !path.startsWith(QDir::tempPath() + "/tensor-inspector-"))
            emit opened(path);
    });
    followTraces();
}

void Workspace::followTraces() {
    connect(&m_traces, &OpenTraces::opened, this, &Workspace::opened);
    connect(&m_traces, &OpenTraces::ranAgain, this,
            [this](const QString& name) { emit told(tr("Ran %1 again.").arg(name)); });
    connect(&m_traces, &OpenTraces::failed, this, [this](const QString& cause) {
        if (!cause.isEmpty())
            emit rejected(cause);
    });
    // A step that was opened from the earlier run would still show the fault that has just been mended.
    connect(&m_traces, &OpenTraces::superseded, this, [this](const Bytes& bytes) {
        for (Document* document : std::vector(m_documents))
            if (const std::optional<Bytes>& own = document->origin().bytes; own && own->data() == bytes.data())
                close(document);
    });
    connect(&m_traces, &OpenTraces::changed, this, [this] {
        if (m_page == Page::Trace && m_traces.current() == nullptr)
            select(m_current);
    });
}

Document* Workspace::shownOn(Page page) const {
    return m_page == page && m_current != nullptr && m_current->inspection() != nullptr ? m_current : nullptr;
}

Dialect Workspace::dialectFor(const Document* document) const {
    if (document != nullptr && document->origin().isFromCpp)
        return m_dialect.value_or(Dialect::OpenCv);
    const bool read = document != nullptr && document->content().tensor;
    return m_dialect.value_or(read ? dialectOf(document->content().tensor->backend) : Dialect::NumPy);
}

void Workspace::copy(const QString& text, const QString& what) {
    QGuiApplication::clipboard()->setText(text);
    emit told(tr("Copied %1.").arg(what));
}

void Workspace::setDialect(Dialect dialect) {
    m_dialect = dialect;
    emit dialectChanged();
}

std::vector<Path> Workspace::inputs() const {
    std::vector<Path> paths;
    for (const Document* document : m_documents)
        paths.push_back(pathOfQs(document->origin().path));
    for (const auto& trace : m_traces.all())
        paths.push_back(pathOfQs(trace->origin.path));
    if (model())
        paths.insert(paths.end(), model()->files.begin(), model()->files.end());
    return paths;
}

Job* Workspace::newJob() {
    auto* owner = new QObject(this);
    const auto onFailure = [this, owner](const QString& cause) {
        owner->deleteLater();
        if (!cause.isEmpty())
            emit rejected(cause);
    };
    return new Job(Job::Pool::General, onFailure, owner);
}

void Workspace::open(const QStringList& paths, const Document::Request& request) {
    runOnce(
        tr("Opening"), [paths, request](const Control& control) { return Dropped::of(paths, request, control); },
        [this, request](const Dropped& drop) {
            for (const QString& rejection : drop.rejections)
                emit rejected(rejection);
            if (drop.contract)
                setContract(drop.contract, drop.contractName);
            if (drop.classNames)
                setClassNames(drop.classNames);
            std::vector<Document*> added;
            for (const Origin& origin : drop.files)
                added.push_back(&openFile(origin, request));
            // An image is the source of a tensor, never its suspect, whichever came first.
            if (added.size() == 2 && isImage(drop.files[1].name) && !isImage(drop.files[0].name))
                std::swap(added[0], added[1]);
            if (added.size() == 2 && added[0] != added[1])
                compare(*added[0], *added[1]);
            else if (!added.empty() || (m_documents.empty() && m_page != Page::Model && drop.traces.empty()))
                select(added.empty() ? nullptr : added[0]);
            openTraces(drop.traces);
            if (!drop.folder.isEmpty())
                auditFolder(drop.folder);
            if (!drop.model.isEmpty())
                openModel(drop.model);
        });
}

void Workspace::openTraces(const std::vector<Origin>& origins) {
    std::vector<OpenTrace*> added;
    for (const Origin& origin : origins)
        added.push_back(&m_traces.open(origin));
    if (added.empty())
        return;
    m_traces.compare(*added.front(), added.size() == 2 ? *added.back() : *added.front());
    showPage(Page::Trace);
}

void Workspace::openSentTrace(const QString& name, const Bytes& bytes, const QStringList& arguments) {
    select(m_traces.open({name, {}, bytes}, true, arguments));
}

void Workspace::openStep(const Origin& origin, const Document::Request& request) {
    for (Document* document : std::vector(m_documents))
        if (document->origin().bytes && document->origin().name == origin.name)
            close(document);
    select(&add(origin, request));
}

void Workspace::openAgainstCurrent(const QString& path) {
    if (m_page == Page::Trace) {
        OpenTrace& reference = m_traces.reference() != nullptr ? *m_traces.reference() : *m_traces.current();
        return m_traces.compare(reference, m_traces.open(originOf(path)));
    }
    Document* a = m_page == Page::Compare ? &m_documentPair->a() : m_current;
    Document& b = openFile(originOf(path), {});
    if (a != nullptr && a != &b)
        compare(*a, b);
    else
        select(&b);
}

void Workspace::openAsTensors(const QString& path) {
    select(&openFile(originOf(path), {}));
}

void Workspace::openModel(const QString& path) {
    std::vector<Origin> images;
    for (const Document* document : m_documents)
        if (isImage(document->origin().name))
            images.push_back(document->origin());
    m_model.open(absolutePathOf(path), images);
    if (m_page == Page::Welcome || (m_page == Page::Tensor && m_current == nullptr))
        showPage(Page::Model);
}

void Workspace::takeModel() {
    for (Document* document : m_documents)
        document->setModel(model());
    emit modelChanged();
    emit documentsChanged();
    if (!m_model.loadingName().isEmpty()) // Its file has changed, and is being read again.
        return;
    if (m_page == Page::Model && !model())
        select(m_current);
    else if (m_page != Page::Model && !m_documents.empty())
        emit told(model() ? tr("Every tensor is now checked against %1.").arg(qs(model()->name))
                          : tr("No model is in use."));
}

Document& Workspace::openFile(const Origin& origin, const Document::Request& request) {
    for (Document* document : m_documents)
        if (!origin.bytes && document->origin().path == origin.path)
            return *document;
    return add(origin, request);
}

bool Workspace::open(const QMimeData& data) {
    if (const QStringList paths = pathsIn(data); !paths.isEmpty()) {
        open(paths);
        return true;
    }
    if (!data.hasImage())
        return false;
    const auto encode = [image = qvariant_cast<QImage>(data.imageData())](const Control&) {
        QBuffer png;
        image.save(&png, "PNG", 90); // High "quality" is light compression.
        return Bytes::owning(png.data().toStdString());
    };
    runOnce(tr("Pasting"), encode, [this](const Bytes& bytes) {
        select(&openBytes({.name = tr("Pasted at %1").arg(QTime::currentTime().toString("hh:mm:ss")), .bytes = bytes}));
    });
    return true;
}

Document& Workspace::openBytes(const Origin& origin) {
    const auto known = std::ranges::find_if(m_documents, [&](const Document* document) {
        return document->origin().bytes && document->origin().name == origin.name;
    });
    if (known != m_documents.end() && !origin.isUnnamed) {
        (*known)->replaceBytes(origin.bytes.value());
        return **known;
    }
    if (known != m_documents.end()) // Each run of a script numbers its tensors from 1 again.
        close(*known);
    return add(origin, {});
}

Document& Workspace::add(Origin origin, Document::Request request) {
    request.options.contract = m_contract;
    request.options.model = model();
    request.options.choices.classNames = m_classNames;
    auto* document = new Document(std::move(origin), std::move(request), this);
    m_documents.push_back(document);
    connect(document, &Document::contentChanged, this, [this, document, first = true]() mutable {
        if (std::exchange(first, false) && !document->origin().path.isEmpty()) {
            m_watcher.update();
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
    connect(document, &Document::tonesChanged, this, &Workspace::documentsChanged);
    connect(document, &Document::recovered, this, &Workspace::recovered);
    connect(document, &Document::failed, this, [this, document](const QString& cause) {
        if (!cause.isEmpty())
            emit rejected(cause);
        if (!document->content().source)
            close(document);
    });
    emit documentsChanged();
    return *document;
}

void Workspace::select(Document* document) {
    if (document != m_current && m_current != nullptr && m_current->content().source)
        m_previous = m_current;
    m_current = document;
    // A side of the comparison that is in front stays there, so that its file or a new version can be picked.
    const bool paired = m_page == Page::Compare && m_documentPair &&
                        (document == &m_documentPair->a() || document == &m_documentPair->b());
    if (document == nullptr && m_traces.current() != nullptr)
        showPage(Page::Trace);
    else if (document == nullptr)
        showPage(model() || !loadingModel().isEmpty() ? Page::Model : Page::Welcome);
    else
        showPage(paired ? Page::Compare : Page::Tensor);
}

void Workspace::select(OpenTrace& trace) {
    // B stays in its comparison, so that a new run of it is compared at once.
    if (&trace != m_traces.current())
        m_traces.select(trace);
    showPage(Page::Trace);
}

void Workspace::close(Document* document) {
    if (std::erase(m_documents, document) == 0)
        return;
    const bool paired = m_documentPair && (document == &m_documentPair->a() || document == &m_documentPair->b());
    const std::unique_ptr<DocumentPair> ended = paired ? std::move(m_documentPair) : nullptr;
    if (paired && m_page == Page::Compare)
        m_page = Page::Tensor;
    if (m_previous == document)
        m_previous = nullptr;
    if (m_current == document)
        m_current = std::exchange(m_previous, nullptr);
    if (m_current == nullptr && !m_documents.empty())
        m_current = m_documents.back();
    document->disconnect(this);
    document->deleteLater();
    m_watcher.update();
    emit documentsChanged();
    if (m_page == Page::Audit || m_page == Page::Trace)
        showPage(m_page);
    else
        select(m_current);
    m_trimTimer.start();
}

void Workspace::closeAll() {
    m_page = Page::Welcome;
    m_current = m_previous = nullptr;
    const std::unique_ptr<DocumentPair> ended = std::move(m_documentPair);
    for (Document* document : std::exchange(m_documents, {})) {
        document->disconnect(this);
        document->deleteLater();
    }
    m_watcher.update();
    m_traces.closeAll();
    m_model.remove();
    select(nullptr);
    m_trimTimer.start();
}

void Workspace::showPage(Page page) {
    m_page = page;
    emit focusChanged();
}

void Workspace::compare(Document& a, Document& b) {
    const bool same = m_documentPair && &m_documentPair->a() == &a && &m_documentPair->b() == &b;
    const std::unique_ptr<DocumentPair> ended =
        same ? nullptr : std::exchange(m_documentPair, std::make_unique<DocumentPair>(a, b, nullptr));
    if (!same)
        connect(m_documentPair.get(), &DocumentPair::resultChanged, this, &Workspace::comparisonChanged);
    m_page = Page::Compare;
    select(&b);
}

void Workspace::endComparison() {
    const std::unique_ptr<DocumentPair> ended = std::move(m_documentPair);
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
}

void Workspace::setClassNames(std::shared_ptr<const ClassNames> names) {
    m_classNames = std::move(names);
    for (Document* document : m_documents)
        document->changeChoices([this](Choices& choices) { choices.classNames = m_classNames; });
    emit told(tr("Class ids are now shown with %1.").arg(qs(counted(std::ssize(*m_classNames), "name"))));
}

void Workspace::auditFolder(const QString& folder) {
    m_auditedFolder = folder;
    showPage(Page::Audit);
    emit auditRequested();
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

#include "ui/state/opening.hpp"

#include "core/io/formats.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/state/dropped.hpp"

#include <QBuffer>
#include <QImage>
#include <QMimeData>
#include <QTime>

namespace ti::ui {
namespace {

bool isImage(const Document& document) {
    const Format* format = formatOfExtension(extensionOf(pathOfQs(document.origin().name)));
    return format != nullptr && format->content == Format::Content::Images;
}

void openDocuments(Workspace& workspace, const std::vector<Origin>& origins, const Document::Request& request) {
    std::vector<Document*> added;
    for (const Origin& origin : origins)
        added.push_back(&workspace.documents.openFile(origin, request));
    const bool isPair = added.size() == 2 && added[0] != added[1];
    if (!isPair)
        return workspace.navigation.select(added[0]);
    // An image is the source of a tensor, so it is the reference even if it was given second.
    if (isImage(*added[1]) && !isImage(*added[0]))
        std::swap(added[0], added[1]);
    workspace.navigation.compare(*added[0], *added[1]);
}

void openTraces(Workspace& workspace, const std::vector<Origin>& origins) {
    std::vector<OpenTrace*> added;
    for (const Origin& origin : origins)
        added.push_back(&workspace.traces.open(origin));
    if (added.size() == 2)
        workspace.traces.compare(*added[0], *added[1]);
    else
        workspace.traces.select(*added[0]);
    workspace.navigation.showPage(PageId::Trace);
}

void openDropped(Workspace& workspace, const Dropped& drop, const Document::Request& request) {
    for (const QString& rejection : drop.rejections)
        emit workspace.notifications.rejected(rejection);
    if (drop.contract)
        workspace.contract.set(drop.contract, drop.contractName);
    if (drop.classNames)
        workspace.documents.setClassNames(drop.classNames);
    if (!drop.files.empty())
        openDocuments(workspace, drop.files, request);
    if (!drop.traces.empty())
        openTraces(workspace, drop.traces);
    if (!drop.folder.isEmpty())
        workspace.navigation.audit(drop.folder);
    // Beside a tensor, a data file is meant to name its classes.
    const bool showsTensor = workspace.navigation.page() != PageId::Audit && workspace.navigation.current() != nullptr;
    if (!drop.dataFile.isEmpty() && !showsTensor)
        workspace.navigation.audit(drop.dataFile);
    if (!drop.model.isEmpty())
        openModel(workspace, drop.model);
    if (drop.modelPair)
        openModelPair(workspace, *drop.modelPair);
    // The program starts on an empty tensor page if it is given files, but none of them may be a tensor.
    if (workspace.navigation.page() == PageId::Tensor && workspace.navigation.current() == nullptr)
        workspace.navigation.select(nullptr);
}

} // namespace

void openPaths(Workspace& workspace, const QStringList& paths, const Document::Request& request) {
    const auto classify = [paths, request](const Control& control) { return Dropped::of(paths, request, control); };
    workspace.tasks.run(QObject::tr("Opening"), classify,
                        [&workspace, request](const Dropped& drop) { openDropped(workspace, drop, request); });
}

bool openMimeData(Workspace& workspace, const QMimeData& data) {
    if (const QStringList paths = pathsIn(data); !paths.isEmpty()) {
        openPaths(workspace, paths);
        return true;
    }
    if (!data.hasImage())
        return false;
    const auto encode = [image = qvariant_cast<QImage>(data.imageData())](const Control&) {
        QBuffer png;
        image.save(&png, "PNG", 90); // For PNG, a high "quality" means light, fast compression.
        return Bytes::owning(png.data().toStdString());
    };
    workspace.tasks.run(QObject::tr("Pasting"), encode, [&workspace](const Bytes& bytes) {
        const QString name = QObject::tr("Pasted at %1").arg(QTime::currentTime().toString("hh:mm:ss"));
        workspace.navigation.select(&workspace.documents.openBytes({.name = name, .bytes = bytes}));
    });
    return true;
}

void openForComparison(Workspace& workspace, const QString& path) {
    Navigation& navigation = workspace.navigation;
    if (navigation.page() == PageId::Trace) {
        OpenTraces& traces = workspace.traces;
        OpenTrace& reference = traces.reference() != nullptr ? *traces.reference() : *traces.current();
        return traces.compare(reference, traces.open(originOf(path)));
    }
    Document* a = navigation.page() == PageId::Compare ? &navigation.documentPair()->a() : navigation.current();
    Document& b = workspace.documents.openFile(originOf(path), {});
    if (a != nullptr && a != &b)
        navigation.compare(*a, b);
    else
        navigation.select(&b);
}

void openModel(Workspace& workspace, const QString& path) {
    std::vector<Origin> images;
    for (const Document* document : workspace.documents.all())
        if (isImage(*document))
            images.push_back(document->origin());
    workspace.model.open(absolutePathOf(path), images);
    Navigation& navigation = workspace.navigation;
    const bool isEmptyTensorPage = navigation.page() == PageId::Tensor && navigation.current() == nullptr;
    if (navigation.page() == PageId::Welcome || isEmptyTensorPage)
        navigation.showPage(PageId::Model);
}

void openModelPair(Workspace& workspace, const ModelPair::Paths& paths) {
    workspace.modelPair.compare(paths);
    workspace.navigation.showPage(PageId::Layers);
}

void openLayer(Workspace& workspace, const ComparedLayer& layer) {
    const auto encode = [layer, sources = workspace.modelPair.result().sources](const Control&) {
        return Inspector::read(sources, [&] {
            return std::pair(layer.nameInA.empty() ? Bytes() : Inspector::npyOf(layer.a),
                             Inspector::npyOf(layer.alignedB()));
        });
    };
    const auto show = [&workspace, inA = qs(layer.nameInA),
                       inB = qs(layer.nameInB)](const std::pair<Bytes, Bytes>& files) {
        workspace.documents.closeIf([](const Document& document) { return document.origin().isLayer; });
        const auto open = [&](const QString& name, const Bytes& bytes) -> Document& {
            return workspace.documents.add({.name = name, .bytes = bytes, .isLayer = true}, {});
        };
        Document* a = inA.isEmpty() ? nullptr : &open(QObject::tr("%1 of A").arg(inA), files.first);
        Document& b = open(QObject::tr("%1 of B").arg(inB), files.second);
        if (a != nullptr)
            workspace.navigation.compare(*a, b);
        else
            workspace.navigation.select(&b);
    };
    workspace.tasks.run(QObject::tr("Opening the layer"), encode, show);
}

void openTraceStep(Workspace& workspace, const Origin& origin, const Document::Request& request) {
    workspace.documents.closeIf(
        [&](const Document& document) { return document.origin().bytes && document.origin().name == origin.name; });
    workspace.navigation.select(&workspace.documents.add(origin, request));
}

} // namespace ti::ui

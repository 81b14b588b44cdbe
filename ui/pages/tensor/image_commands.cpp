#include "ui/pages/tensor/image_commands.hpp"

#include "core/base/number_text.hpp"
#include "ui/dialogs/file_prompts.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"
#include "ui/widgets/controls/menus.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QPointer>

namespace ti::ui {
namespace {

struct LabelEntry {
    QString title;
    SourcePtr source;
    const Entry* entry = nullptr; ///< Null removes the overlay.
};

std::vector<LabelEntry> labelEntriesBeside(const Workspace& workspace, const Document& current) {
    constexpr std::size_t kMostOffered = 30;
    std::vector<LabelEntry> found;
    for (const Document* document : workspace.documents.all()) {
        const Document::Content& content = document->content();
        for (const Entry& entry :
             content.source ? std::span<const Entry>(content.source->entries()) : std::span<const Entry>()) {
            const bool isKnownLabelMap = &entry == content.entry && content.inspection->meaning.is(Kind::Labels);
            const bool holdsIds = !isFloat(entry.dtype) || isKnownLabelMap;
            const bool isMap = entry.shape.size() >= 2 && elementCount(entry.shape) > 0;
            if (!holdsIds || !isMap || &entry == current.content().entry)
                continue;
            if (found.size() < kMostOffered)
                found.push_back({document->origin().name + " " + qs(entry.name + " " + shapeText(entry.shape)),
                                 content.source, &entry});
        }
    }
    return found;
}

void layOver(Workspace& workspace, const QPointer<Document>& document, const LabelEntry& labels) {
    const auto work = [labels](const Control& control) -> std::optional<InspectedSample> {
        if (labels.entry == nullptr)
            return std::nullopt;
        const Inspector inspector(control);
        return inspector.inspect(inspector.load(labels.source, *labels.entry));
    };
    workspace.tasks.run(QObject::tr("Reading the labels"), work,
                        [document](const std::optional<InspectedSample>& inspected) {
                            if (document)
                                document->changeView([&](ViewState& view) { view.labels = inspected; });
                        });
}

void chooseLabels(Workspace& workspace, Document& document, QWidget* page) {
    std::vector<LabelEntry> choices = labelEntriesBeside(workspace, document);
    if (choices.empty())
        emit workspace.notifications.statusMessage(
            QObject::tr("Open a file with integer labels first, then overlay it on this one."));
    if (choices.size() <= 1)
        return layOver(workspace, &document, choices.empty() || document.view().labels ? LabelEntry{} : choices[0]);
    choices.insert(choices.begin(), {QObject::tr("No label map")});
    QStringList titles;
    for (const LabelEntry& choice : choices)
        titles << choice.title;
    askForChoice(page, titles, [&workspace, choices, below = QPointer(&document)](int index) {
        layOver(workspace, below, choices[index]);
    });
}

void copyImage(Workspace& workspace, const std::shared_ptr<const ViewSnapshot>& snapshot) {
    // A larger image would take hundreds of megabytes in every program that reads the clipboard.
    static constexpr QSize kLargest(4096, 4096);
    const auto work = [snapshot](const Control&) {
        return Inspector::read(snapshot->sources, [&] { return thumbnailOf(snapshot->images.back(), kLargest); });
    };
    workspace.tasks.run(QObject::tr("Copying the image"), work, [&workspace](const QImage& image) {
        QGuiApplication::clipboard()->setImage(image);
        emit workspace.notifications.statusMessage(
            QObject::tr("Copied the image, %1×%2.").arg(image.width()).arg(image.height()));
    });
}

} // namespace

void connectImageCommands(Context context, TensorModel& model, QWidget* page) {
    Workspace& workspace = context.workspace;
    context.commands.on(Command::Overlay, page,
                        [&workspace, &model, page] { chooseLabels(workspace, *model.document(), page); });
    context.commands.on(Command::CopyImage, page, [&workspace, &model] {
        if (model.snapshot())
            copyImage(workspace, model.snapshot());
    });
    context.commands.on(Command::SavePng, page, [&workspace, &model, page] {
        const auto writer = [snapshot = model.snapshot()](const Inspector& inspector, const Path& path) {
            inspector.save(path, OutputKind::Image, snapshot->sources,
                           [&] { return snapshot->sheet()->png(inspector.control()); });
        };
        if (model.snapshot())
            askToSave(workspace, page, QObject::tr("Save image"), "-preview.png", writer);
    });
}

} // namespace ti::ui

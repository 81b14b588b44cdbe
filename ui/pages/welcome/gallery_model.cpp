#include "ui/pages/welcome/gallery_model.hpp"

#include "ui/scenes/thumbnail.hpp"
#include "ui/state/opening.hpp"

#include <QDir>
#include <QFile>
#include <QTemporaryDir>

namespace ti::ui {
namespace {

struct GalleryEntry {
    const char* name;
    const char* title;
    const char* against = nullptr;
    const char* model = nullptr;
    const char* otherModel =
        nullptr; ///< If there is one, the two models are compared, and the sample is only the thumbnail.
};

constexpr std::array kSamples{
    GalleryEntry{"healthy", "Healthy"},
    GalleryEntry{"bgr", "BGR"},
    GalleryEntry{"not-normalized", "Against a model", nullptr, "four-photos.onnx"},
    GalleryEntry{"detector-input", "Against a detector", nullptr, "sample-objects.onnx"},
    GalleryEntry{"healthy", "Two models", nullptr, "four-photos.onnx", "four-photos-int8.onnx"},
    GalleryEntry{"ambiguous", "Ambiguous layout"},
    GalleryEntry{"batch", "One bad item"},
    GalleryEntry{"labels", "Label map"},
    GalleryEntry{"detection", "Detection"},
    GalleryEntry{"segmentation", "Segmentation"},
    GalleryEntry{"video", "Video"},
    GalleryEntry{"volume", "CT volume"},
    GalleryEntry{"from-cpp", "Python and C++", "healthy"},
    GalleryEntry{"non-finite", "NaN"},
    GalleryEntry{"scaled-twice", "Scaled twice"},
    GalleryEntry{"not-scaled", "Not scaled"},
    GalleryEntry{"standardized-twice", "Standardized twice"},
    GalleryEntry{"scrambled-axes", "Scrambled axes"},
    GalleryEntry{"wrong-row-length", "Wrong row length"},
    GalleryEntry{"wrapped-values", "Wrapped values"},
    GalleryEntry{"partly-filled", "Partly filled"},
};

Bytes bytesOfSample(const QString& name) {
    QFile file(":/samples/" + name + ".npz");
    return Bytes::owning(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string());
}

/// ONNX Runtime needs a file, so the model is copied to a folder that lasts until the program exits. If that fails,
/// opening the file reports the error.
QString fileOfModel(const QString& name) {
    static const QTemporaryDir folder(QDir::tempPath() + "/tensor-inspector-XXXXXX");
    if (folder.isValid())
        QFile::copy(":/samples/" + name, folder.filePath(name));
    return folder.isValid() ? folder.filePath(name) : QDir::tempPath() + "/" + name;
}

} // namespace

Tiles galleryTiles() {

    const auto draw = [](Index number, QSize box) {
        const Inspector inspector;
        const char* name = kSamples[number].name;
        InspectOptions options{.reach = Reach::Sample};
        // train_model.py uses this recipe. Stating it avoids loading the model just for a thumbnail.
        if (kSamples[number].model != nullptr)
            options.expectations = {parseRule(RuleKey::Recipe, "imagenet")};
        const InspectedSample inspected =
            inspector.inspect(inspector.load(inspector.open(bytesOfSample(name), name)), options);
        const Inspection& inspection = *inspected.inspection;
        const auto layersOf = [&](Index item) {
            return annotated(renditionOf(inspection, item, {PreviewMode::AsModelSees}), inspection, item);
        };
        const Index items = inspection.view.items();
        return isSequence(inspection) ? thumbnailOf(layersOf(items / 2), box)
                                      : thumbnailOf(ContactSheet(items, layersOf), box);
    };
    return {.count = std::ssize(kSamples),

            .draw = draw,
            .caption = [](Index number) { return Tiles::Caption{kSamples[number].title}; },
            .slow = true};
}

void openSample(Index number, Workspace& workspace) {
    const auto open = [&](const QString& name) -> Document& {
        return workspace.documents.openBytes({.name = name + ".npz", .bytes = bytesOfSample(name)});
    };
    const GalleryEntry& sample = kSamples[number];
    if (sample.otherModel != nullptr)
        return openModelPair(workspace, {fileOfModel(sample.model), fileOfModel(sample.otherModel)});
    Document* reference = sample.against != nullptr ? &open(sample.against) : nullptr;
    if (reference != nullptr)
        workspace.navigation.compare(*reference, open(sample.name));
    else
        workspace.navigation.select(&open(sample.name));
    // A model that came with an earlier sample must not be applied to this one.
    const auto isInUse = [&](const GalleryEntry& one) {
        return one.model != nullptr && workspace.model.get() && workspace.model.get()->name == one.model;
    };
    if (sample.model != nullptr)
        openModel(workspace, fileOfModel(sample.model));
    else if (std::ranges::any_of(kSamples, isInUse))
        workspace.model.remove();
}

} // namespace ti::ui

#include "core/base/error.hpp"
#include "core/dataset/layouts/layouts.hpp"
#include "core/dataset/layouts/pairing.hpp"
#include "core/dataset/layouts/splits.hpp"
#include "core/dataset/layouts/yolo_labels.hpp"

namespace ti {
namespace {

/// Captions and other labels are text files beside the images too.
bool areMostlyYoloLabels(const Path& root, const FileNames& labels) {
    constexpr Index kVotes = 20;
    Index votes = 0;
    Index inFavour = 0;
    for (const std::string_view label : labels) {
        if (label.empty() || votes == kVotes)
            continue;
        const std::optional<bool> vote = looksLikeYoloLabels(root / pathOf(label));
        votes += vote ? 1 : 0;
        inFavour += vote == true ? 1 : 0;
    }
    return 2 * inFavour > votes;
}

/// labelImg, Label Studio and Darknet list the classes' names in a text file.
void readNamesFile(Dataset& dataset, DatasetFiles& files) {
    for (const std::string_view file : files.withExtension({".txt", ".names", ".labels"})) {
        if (file.ends_with(".txt") && fileNameOf(file) != "classes.txt")
            continue;
        try {
            dataset.classNames =
                parseClassNames(readLabelFile(files.root() / pathOf(file)).text(), NamesFormat::NamePerLine);
            return;
        } catch (const InputError& error) {
            dataset.defects.add(Defect::BadLabel, {.detail = error.what(), .file = std::string(file)});
        }
    }
}

} // namespace

std::optional<Dataset> readYoloFolder(DatasetFiles& files, const Control& control) {
    const FileNames images = files.images();
    Pairing pairing = Pairing::byName(images, files.withExtension({".txt"}));
    if (!areMostlyYoloLabels(files.root(), pairing.labelOfImage))
        return std::nullopt;
    PlacedImages placed = placeByFolders(files.root(), images);
    Dataset& dataset = placed.dataset;
    for (Index item = 0; item < std::ssize(dataset.items); ++item)
        dataset.items[item].labelFile = pairing.labelOfImage[placed.imageOfItem[item]];
    readNamesFile(dataset, files);
    YoloSettings settings;
    if (!dataset.classNames.empty())
        settings.classCount = dataset.classNames.rbegin()->first + 1;
    readYoloLabels(dataset, settings, control);
    std::erase_if(pairing.orphans,
                  [&](std::string_view file) { return looksLikeYoloLabels(files.root() / pathOf(file)) != true; });
    reportOrphans(dataset, pairing.orphans);
    return std::move(dataset);
}

} // namespace ti

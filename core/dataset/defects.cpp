#include "core/dataset/defects.hpp"

namespace ti {
namespace {

enum class Weight : std::uint8_t {
    Certain, ///< As severe as its finding can be.
    Likely,  ///< It may be intended, so it is a risk at most.
    Routine, ///< It is common in healthy datasets.
};

struct DefectRow {
    Defect defect;
    FindingId id;
    Weight weight;
    std::string_view label;
    std::string_view title;
    std::string_view effect;
    std::string_view fix;
    bool suggestsRemoval = false;
};

constexpr bool kRemove = true;
using D = Defect;
using F = FindingId;
using W = Weight;

constexpr std::array kDefectRows{
    DefectRow{D::Leak, F::SplitLeak, W::Certain, "In two splits", "the same images are in two splits",
              "the model is then scored on images that it has seen, so its scores are too high.",
              "Remove the copies from the later split. Split frames by their video, and augment only after splitting.",
              kRemove},
    DefectRow{D::ListedInTwoSplits, F::SplitLeak, W::Certain, "Listed in two splits", "two splits name the same files",
              "the model is then scored on images that it has seen, so its scores are too high.",
              "Give each split its own folder or list. Do not delete these files, which have no other copy."},
    DefectRow{D::Unreadable, F::Unreadable, W::Certain, "Damaged files", "some files cannot be read",
              "a loader stops at them, or fills in the missing pixels.", "Fetch these files again, or remove them."},
    DefectRow{D::BadLabel, F::BadLabel, W::Certain, "Bad labels", "some labels are malformed",
              "a loader stops at them, or leaves them out.", "Correct these lines, or export the labels again."},
    DefectRow{D::MissingImage, F::MissingPicture, W::Certain, "Missing images", "some listed images are missing",
              "a loader stops when it reaches them.", "Restore the images, or take them off the list."},
    DefectRow{D::EmptySplit, F::MissingPicture, W::Likely, "Empty split", "a split has no images",
              "its list or its folder may have been lost in an export.",
              "Export the dataset again, or check the split's path."},
    DefectRow{D::OrphanLabel, F::MissingPicture, W::Likely, "Labels with no image", "some label files have no image",
              "their images may have been renamed, or lost in a copy.", "Restore the images, or remove their labels."},
    DefectRow{D::MissingLabel, F::MissingLabel, W::Likely, "Missing labels", "some images have no labels",
              "a loader stops at such an image, or takes it to show nothing.",
              "Add the labels under the image's name, or remove the images."},
    DefectRow{D::Background, F::MissingLabel, W::Routine, "No label file", "a few images have no labels",
              "that is usual for images of the background.", "Check that they show none of your classes."},
    DefectRow{D::UnlabelledSplit, F::MissingLabel, W::Routine, "Unlabelled split",
              "a split has no labels in this layout",
              "that is usual for a benchmark, which keeps them back or lists them in a table.",
              "Use a labelled split for your own scores."},
    DefectRow{D::SizeMismatch, F::SizeMismatch, W::Certain, "Wrong sizes", "some labels are for another image size",
              "their boxes or masks do not lie on the objects.",
              "Resize the labels with their image, or restore the image's first size."},
    DefectRow{D::ConflictingCopies, F::ConflictingLabels, W::Certain, "Conflicting labels",
              "the same image has different classes", "the model is taught both, and cannot get both right.",
              "Keep the copy with the right class, and remove the other."},
    DefectRow{D::ConflictingNearCopies, F::ConflictingLabels, W::Likely, "Alike, with other labels",
              "nearly identical images have different classes",
              "one label is wrong, unless a small detail tells them apart.",
              "Look at each pair, and keep the copy with the right class."},
    DefectRow{D::Duplicate, F::DuplicateItems, W::Certain, "Exact copies", "some images are in one split twice",
              "they count twice, and leak if the data is split again.",
              "Remove the copies, unless they are meant to add weight.", kRemove},
    DefectRow{D::ListedTwice, F::DuplicateItems, W::Certain, "Listed twice", "one split names some files twice",
              "they count twice.",
              "Remove the second entry or the link, unless it is meant to add weight. Do not delete these files."},
    DefectRow{D::NearDuplicate, F::NearDuplicate, W::Routine, "Near duplicates",
              "some images in one split are nearly the same",
              "that is usual for video frames and stored augmentations, but they leak if the data is split again.",
              "Remove the copies, or keep each group in one split.", kRemove},
    DefectRow{D::BoxFormat, F::BoxFormat, W::Certain, "Other box format",
              "boxes are in another format than the layout's", "a loader puts them in the wrong place.",
              "Convert the boxes where the labels are written."},
    DefectRow{D::InvertedBox, F::InvertedBoxes, W::Certain, "Crossed corners", "some boxes have crossed corners",
              "their width or height is below 0.", "Sort each box's corners where the labels are written."},
    DefectRow{D::EmptyBox, F::EmptyBoxes, W::Certain, "Empty boxes", "some boxes are empty",
              "a box with no width or height stops torchvision's detectors, and makes other losses NaN.",
              "Delete these boxes."},
    DefectRow{D::BoxOutside, F::BoxesOutside, W::Certain, "Boxes outside the image",
              "some boxes lie mostly outside their image", "loaders drop such a box, or its whole image.",
              "Correct these boxes, or clip them to the image."},
    DefectRow{D::BoxOverEdge, F::BoxesOutside, W::Routine, "Boxes over the edge",
              "some boxes reach over the image's edge", "that is usual where hidden parts are labelled too.",
              "Clip them if your augmentation library refuses them."},
    DefectRow{D::DuplicateBox, F::DuplicateBoxes, W::Likely, "Labelled twice", "some objects seem to be labelled twice",
              "a correct detection then leaves one of the two boxes unmatched.", "Delete one box of each pair."},
    DefectRow{D::UnknownClass, F::LabelsOutOfRange, W::Certain, "Class id out of range",
              "some labels have an id that names no class", "a loader stops at them, or leaves their image out.",
              "Correct the ids, or add the class to the names. In YOLO, the first class is 0."},
    DefectRow{D::ClassMissing, F::ClassMissing, W::Likely, "Class missing from training",
              "a class is not in the training set", "the model cannot learn it, and is still scored on it.",
              "Move some of its images to the training set, or drop the class."},
    DefectRow{D::CategoryIdsDiffer, F::ClassMapDiffers, W::Certain, "Other class ids",
              "the splits number their classes differently", "right predictions are then scored as wrong.",
              "Give every split the training file's category ids."},
    DefectRow{D::ClassFoldersDiffer, F::ClassMapDiffers, W::Likely, "Other class folders",
              "the splits have different class folders",
              "ImageFolder numbers the folders that it finds, so the later classes get other ids.",
              "Give every split the same class folders, or use the training set's class_to_idx for all."},
    DefectRow{D::JpegMask, F::IdsLost, W::Likely, "Masks stored as JPEG", "some masks are stored as JPEG",
              "the compression adds values that are no class ids.",
              "Export the masks again as PNG; until then, threshold a binary one at half."},
    DefectRow{D::BinaryJpegMask, F::IdsLost, W::Routine, "Binary masks as JPEG",
              "the masks are black and white JPEG files",
              "their edges have values between the two, which a test such as mask > 0 counts as the object.",
              "Threshold them at half when they are loaded."},
    DefectRow{D::BlendedMask, F::InterpolatedLabels, W::Likely, "Blended ids",
              "some masks seem to have been resized with interpolation",
              "they have many values that no other mask has, between the usual ids.",
              "Resize these masks again, by the nearest neighbour."},
    DefectRow{D::OtherMaskValue, F::UnlikeMajority, W::Likely, "Other mask values",
              "some binary masks mark their object with another value than most",
              "a loader that suits the others loses these objects, or gives them another class.",
              "Save these masks with the others' value."},
    DefectRow{D::ClassSpelling, F::ClassMapDiffers, W::Likely, "One class, two spellings",
              "two class names differ only in case or spacing", "a loader takes them for two classes.",
              "Use one spelling throughout."},
    DefectRow{D::GreyMask, F::IdsLost, W::Likely, "Masks turned grey",
              "some palette masks seem to have been converted to grey",
              "they hold the brightness of each class's colour, and not its id.",
              "Save these masks again with their palette, without convert(\"L\")."},
    DefectRow{D::OtherStorage, F::UnlikeMajority, W::Likely, "Other depth or channels",
              "some images have another depth or other channels than most",
              "unless the loader converts them, they do not stack with the rest, or have other values.",
              "Convert them to the form of the others, or convert every image when it is loaded."},
    DefectRow{D::GreyAmongColour, F::UnlikeMajority, W::Routine, "Grey or palette images",
              "some images have one channel, where most have three", "that is usual in photos from the web.",
              "Load every image with convert(\"RGB\")."},
    DefectRow{D::OtherTensor, F::UnlikeMajority, W::Likely, "Unlike the majority", "some files are unlike the majority",
              "they were probably made by another version of the pipeline.",
              "Make these files again, in the same way as the others."},
    DefectRow{D::Blank, F::BlankItem, W::Certain, "Blank images", "some images are blank",
              "they may stand in for a failed download or capture.", "Look at where they came from, or remove them.",
              kRemove},
    DefectRow{D::ExifUnderLabels, F::ExifOrientation, W::Certain, "Rotated by EXIF",
              "some labelled images ask to be turned",
              "OpenCV turns them and Pillow does not, so their labels fit with only one of the two.",
              "Save these images as they were shown for labelling, with no EXIF orientation."},
    DefectRow{D::Exif, F::ExifOrientation, W::Routine, "EXIF orientation", "some images ask to be turned",
              "OpenCV turns them, and Pillow does not.",
              "Load them with ImageOps.exif_transpose, in training and in inference."},
};

} // namespace

void DefectLog::add(Defect defect, AuditCase found) {
    const DefectRow& row = *std::ranges::find(kDefectRows, defect, &DefectRow::defect);
    auto group = m_byLabel.find(row.label);
    if (group == m_byLabel.end()) {
        const Finding finding{.id = row.id,
                              .basis = row.weight == Weight::Certain ? FindingBasis::Fact : FindingBasis::Inferred,
                              .title = std::string(row.title),
                              .evidence = Evidence::ofText(row.effect),
                              .fix = {std::string(row.fix)},
                              .routine = row.weight == Weight::Routine};
        group = m_byLabel.emplace(row.label, CaseGroup{finding, std::string(row.label), row.suggestsRemoval}).first;
    }
    group->second.cases.push_back(std::move(found));
}

void DefectLog::add(const Finding& finding, const std::string& label, AuditCase found) {
    m_byLabel.try_emplace(label, CaseGroup{finding, label}).first->second.cases.push_back(std::move(found));
}

void DefectLog::merge(DefectLog other) {
    m_byLabel.merge(other.m_byLabel);
    for (auto& [label, group] : other.m_byLabel)
        std::ranges::move(group.cases, std::back_inserter(m_byLabel.at(label).cases));
}

std::vector<CaseGroup> DefectLog::groups() const {
    std::vector<CaseGroup> groups;
    for (const auto& [label, group] : m_byLabel)
        std::ranges::stable_sort(groups.emplace_back(group).cases, {}, &AuditCase::item);
    return groups;
}

} // namespace ti

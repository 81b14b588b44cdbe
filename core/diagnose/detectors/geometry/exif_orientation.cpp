#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

void detectExifOrientation(TensorCase& whole) {
    const std::optional<ImageFileInfo>& image = whole.inspection.tensor.imageFile;
    if (!image)
        return;
    const Orientation turn = Orientation::ofExif(image->exifOrientation);
    if (turn.isIdentity())
        return;
    whole.report({.id = FindingId::ExifOrientation,
                  .basis = FindingBasis::Fact,
                  .title = "the file asks to be turned",
                  .evidence = {"EXIF orientation {tag} means it should be shown {turn}. cv2.imread applies this and "
                               "Pillow does not; here it is as stored.",
                               {Fact::count("tag", image->exifOrientation), Fact::word("turn", turn.description())}},
                  .fix = Action::advice("Treat orientation the same way in training and inference.",
                                        "Pillow: image = ImageOps.exif_transpose(image)")});
}

} // namespace

const Detectors detectors::kExifOrientation{
    .tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectExifOrientation}};

} // namespace ti

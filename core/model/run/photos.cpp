#include "core/model/run/photos.hpp"

#include "core/io/source.hpp"
#include "core/model/input_form.hpp"

namespace ti {
namespace {

/// The photos, one below the other.
constexpr std::initializer_list<std::uint8_t> kPhotosJpeg{
#include "trial_photos.jpg.inc"
};

} // namespace

std::vector<ImageView> trialPhotos(const std::vector<ImageView>& own) {
    const Bytes bytes(nullptr, reinterpret_cast<const std::byte*>(kPhotosJpeg.begin()), std::ssize(kPhotosJpeg));
    const Source source = Source::ofBytes(bytes, "trial_photos.jpg");
    const ImageView all = viewOf(source.load(source.choose()), Layout::HWC);
    std::vector<ImageView> photos;
    for (Index top = 0; top < all.height(); top += kTrialSide)
        photos.push_back(cropped(all, {0, top, kTrialSide, kTrialSide}));
    std::copy_n(own.begin(), std::min(own.size(), kMostOwnPhotos), std::back_inserter(photos));
    return photos;
}

ImageView atTrialSize(const ImageView& picture) {
    const Index side = std::min(picture.width(), picture.height());
    const Rect square{(picture.width() - side) / 2, (picture.height() - side) / 2, side, side};
    const InputForm form{.shape = {3, kTrialSide, kTrialSide}, .layout = Layout::CHW};
    return viewOf(form.holding(cropped(picture, square)), Layout::CHW);
}

ImageView inOrder(ChannelOrder order, ImageView picture) {
    if (order == ChannelOrder::Bgr && picture.channels() == 3) {
        picture.origin += 2 * picture.channel.stride;
        picture.channel.stride = -picture.channel.stride;
    }
    return picture;
}

ImageView mappedValues(const ImageView& picture, const std::function<double(Index channel, double value)>& map) {
    std::vector<float> planes(picture.itemSize());
    for (Index c = 0; c < picture.channels(); ++c) {
        for (Index y = 0; y < picture.height(); ++y) {
            const std::span<float> row(&planes[(c * picture.height() + y) * picture.width()], picture.width());
            picture.readRow(c, y, 0, row);
            for (float& value : row)
                value = static_cast<float>(map(c, value));
        }
    }
    return viewOfPlanes(std::move(planes), picture.channels(), picture.height(), picture.width());
}

ImageView scaledBy(const Scaling& scaling, const ImageView& levels) {
    return mappedValues(levels, [&](Index c, double level) { return scaling.value(c, level); });
}

} // namespace ti

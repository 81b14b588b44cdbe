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
    const Source source = Source::ofFile(InputFile(bytes), "trial_photos.jpg");
    const ImageView all = viewOf(source.load(source.choose()), Layout::HWC);
    std::vector<ImageView> photos;
    for (Index top = 0; top < all.height(); top += kTrialSide)
        photos.push_back(cropped(all, {0, top, kTrialSide, kTrialSide}));
    std::copy_n(own.begin(), std::min(own.size(), kMostOwnPhotos), std::back_inserter(photos));
    return photos;
}

ImageView atTrialSize(const ImageView& image) {
    const Index side = std::min(image.width(), image.height());
    const Rect square{(image.width() - side) / 2, (image.height() - side) / 2, side, side};
    const InputForm form{.shape = {3, kTrialSide, kTrialSide}, .layout = Layout::CHW};
    return viewOf(form.holding(cropped(image, square)), Layout::CHW);
}

ImageView inOrder(ChannelOrder order, ImageView image) {
    if (order == ChannelOrder::Bgr && image.channels() == 3) {
        image.origin += 2 * image.channel.stride;
        image.channel.stride = -image.channel.stride;
    }
    return image;
}

ImageView mappedValues(const ImageView& image, const std::function<double(Index channel, double value)>& map) {
    std::vector<float> planes(image.itemSize());
    for (Index c = 0; c < image.channels(); ++c) {
        for (Index y = 0; y < image.height(); ++y) {
            const std::span<float> row(&planes[(c * image.height() + y) * image.width()], image.width());
            image.readRow(c, y, 0, row);
            for (float& value : row)
                value = static_cast<float>(map(c, value));
        }
    }
    return viewOfPlanes(std::move(planes), image.channels(), image.height(), image.width());
}

ImageView scaledBy(const Scaling& scaling, const ImageView& levels) {
    return mappedValues(levels, [&](Index c, double level) { return scaling.value(c, level); });
}

} // namespace ti

#include "core/io/images/image.hpp"

#include "core/io/byte_reader.hpp"

namespace ti {

Shape imageShape(Index height, Index width, Index channels) {
    if (height <= 0 || width <= 0 || channels <= 0)
        reject("damaged: it gives its size as {} by {} with {} channels", width, height, channels);
    return channels == 1 ? Shape{height, width} : Shape{height, width, channels};
}

Tensor imageTensor(const Bytes& samples, Encoding encoding, const Shape& shape, ImageFileInfo info) {
    Tensor tensor = Tensor::packed(samples, encoding, shape);
    tensor.imageFile = std::move(info);
    return tensor;
}

std::string pageName(std::string_view noun, Index number, Index count) {
    return count == 1 ? "" : fmt::format("{}{}", noun, number);
}

void readExif(std::string_view block, ImageFileInfo& info) {
    constexpr Index kMake = 0x010F;
    constexpr Index kModel = 0x0110;
    constexpr Index kOrientation = 0x0112;
    constexpr std::string_view kPrefix("Exif\0\0", 6);
    if (block.starts_with(kPrefix))
        block.remove_prefix(kPrefix.size());
    if (!block.starts_with("MM") && !block.starts_with("II"))
        return;
    try {
        ByteReader reader(Bytes::owning(std::string(block)), 4, block.starts_with("MM"));
        reader.seek(reader.u32());
        for (Index left = reader.u16(); left > 0; --left) {
            const Index tag = reader.u16();
            reader.skip(6);
            const Index value = reader.u16();
            reader.skip(2);
            info.fromCamera = info.fromCamera || tag == kMake || tag == kModel;
            if (tag == kOrientation && value >= 1 && value <= 8)
                info.exifOrientation = static_cast<int>(value);
        }
    } catch (const InputError&) {
        return; // The pixels do not depend on the EXIF block.
    }
}

std::uint32_t packedSample(const std::uint8_t* row, Index number, int bits) {
    const auto first = static_cast<std::uint64_t>(number * bits);
    const std::uint64_t last = first + bits - 1;
    std::uint64_t window = 0;
    for (std::uint64_t at = first / 8; at <= last / 8; ++at)
        window = window << 8U | row[at];
    return static_cast<std::uint32_t>(window >> (7 - last % 8) & ((1ULL << static_cast<unsigned>(bits)) - 1));
}

} // namespace ti

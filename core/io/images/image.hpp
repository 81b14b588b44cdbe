#pragma once

#include "core/io/entry.hpp"

/// What the image decoders share.
namespace ti {

/// (H, W) for one channel, else (H, W, C), as Pillow gives them.
[[nodiscard]] Shape imageShape(Index height, Index width, Index channels);
[[nodiscard]] Tensor imageTensor(const Bytes& samples, Encoding encoding, const Shape& shape, ImageFileInfo facts);
/// Empty for a file's only image, else "page0", "page1" and so on.
[[nodiscard]] std::string pageName(std::string_view noun, Index number, Index count);

/// Takes the orientation and the presence of a camera from an EXIF block. A damaged block says nothing.
void readExif(std::string_view block, ImageFileInfo& facts);

/// Sample `number` of a row whose samples are `bits` wide and packed from the highest bit down.
[[nodiscard]] std::uint32_t packedSample(const std::uint8_t* row, Index number, int bits);

} // namespace ti

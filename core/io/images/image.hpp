#pragma once

#include "core/io/entry.hpp"

/// Helpers that the image decoders share.
namespace ti {

/// (H, W) for one channel, else (H, W, C), as Pillow gives them.
[[nodiscard]] Shape imageShape(Index height, Index width, Index channels);
[[nodiscard]] Tensor imageTensor(const Bytes& samples, Encoding encoding, const Shape& shape, ImageFileInfo info);
/// Empty for a file's only image, else "page0", "page1" and so on.
[[nodiscard]] std::string pageName(std::string_view noun, Index number, Index count);

/// Reads the orientation from an EXIF block, and whether the block names a camera. A damaged block is ignored.
void readExif(std::string_view block, ImageFileInfo& info);

/// Sample `number` of a row whose samples are `bits` wide and packed from the highest bit down.
[[nodiscard]] std::uint32_t packedSample(const std::uint8_t* row, Index number, int bits);

} // namespace ti

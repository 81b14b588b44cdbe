#include "core/compare/decoded_pair.hpp"

#include "core/io/quantization.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr std::size_t kPaletteColours = 256;

bool hasPalette(const Tensor& tensor) {
    return tensor.imageFile && !tensor.imageFile->palette.empty() && tensor.dtype() == DType::UInt8 &&
           tensor.rank() == 2;
}

/// The palette with 256 opaque colours. Pillow stores alpha separately, and writers pad a short palette with black.
std::vector<Colour> fullPaletteOf(const Tensor& tensor) {
    std::vector<Colour> palette = tensor.imageFile.value().palette;
    palette.resize(kPaletteColours);
    for (Colour& colour : palette)
        colour |= colourOf(0, 0, 0);
    return palette;
}

Tensor coloursOf(const Tensor& indices) {
    const std::vector<Colour> palette = fullPaletteOf(indices);
    const Tensor stored = indices.contiguous();
    std::vector<std::uint8_t> levels;
    levels.reserve(3 * stored.size());
    for (const std::uint8_t index : std::span(stored.bytes.octets(), stored.size()))
        for (const unsigned shift : {16U, 8U, 0U})
            levels.push_back(static_cast<std::uint8_t>(palette[index] >> shift));
    Tensor colours =
        indices.holding(Bytes::owning(std::move(levels)), {DType::UInt8}, {indices.shape[0], indices.shape[1], 3});
    colours.imageFile = ImageFileInfo{};
    return colours;
}

} // namespace

std::optional<DecodedPair> dequantizedPair(const Tensor& a, const Tensor& b) {
    if (!a.quantization || !b.quantization || a.quantization == b.quantization)
        return std::nullopt;
    return DecodedPair{dequantized(a), dequantized(b), "Their quantization differs, so their real values are compared.",
                       "Quantize both with the same scale and zero point."};
}

std::optional<DecodedPair> colouredPair(const Tensor& a, const Tensor& b) {
    if (!hasPalette(a) || !hasPalette(b) || fullPaletteOf(a) == fullPaletteOf(b))
        return std::nullopt;
    return DecodedPair{coloursOf(a), coloursOf(b),
                       "Their indices agree but their palettes differ, so their colours are compared.",
                       "Give both images the same palette."};
}

std::string metadataDifferenceOf(const Tensor& a, const Tensor& b) {
    if (hasPalette(a) != hasPalette(b))
        return fmt::format("Only {} has a palette.", hasPalette(a) ? "A" : "B");
    if (a.quantization.has_value() != b.quantization.has_value())
        return fmt::format("Only {} is quantized.", a.quantization ? "A" : "B");
    if (!a.imageFile || !b.imageFile)
        return "";
    if (a.imageFile->exifOrientation != b.imageFile->exifOrientation)
        return fmt::format("Their EXIF orientations are {} and {}, so viewers turn them differently.",
                           a.imageFile->exifOrientation, b.imageFile->exifOrientation);
    if (a.imageFile->cmyk != b.imageFile->cmyk)
        return fmt::format("Only {} is CMYK.", a.imageFile->cmyk ? "A" : "B");
    return "";
}

} // namespace ti

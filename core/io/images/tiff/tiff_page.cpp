#include "core/io/images/tiff/tiff_page.hpp"

#include "core/base/error.hpp"
#include "core/io/images/image.hpp"
#include "core/io/images/tiff/tiff_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ti {
namespace {

/// NumPy's letter for a sample format.
char kindOfSamples(int format) {
    switch (format) {
    case SAMPLEFORMAT_UINT:
    case SAMPLEFORMAT_VOID: return 'u';
    case SAMPLEFORMAT_INT: return 'i';
    case SAMPLEFORMAT_IEEEFP: return 'f';
    default: return 'c';
    }
}

DType sampleType(int format, int bits) {
    const Index bytes = std::bit_ceil(static_cast<unsigned>(std::clamp(bits, 8, 64))) / 8;
    const char kind = kindOfSamples(format);
    const auto dtype = findDType(&DTypeInfo::npyCode, fmt::format("{}{}", kind, bytes));
    const bool isBitPacked = kind == 'u' && bits > 0 && bits < 16;
    const bool hasReadableDepth = bits == bytes * 8 || isBitPacked;
    const bool isFloat8 = kind == 'f' && bytes == 1;
    if (!dtype || !hasReadableDepth || isFloat8)
        reject("a TIFF with {}-bit {}samples of format {} is not read", bits, kind == 'c' ? "complex " : "", format);
    return *dtype;
}

std::string_view codecName(std::uint16_t compression) {
    switch (compression) {
    case 33003:
    case 33004:
    case 33005:
    case 34712: return "JPEG 2000";
    case 34933: return "PNG";
    case 22610:
    case 34934: return "JPEG XR";
    case 50002:
    case 52546: return "JPEG XL";
    default: break;
    }
    const TIFFCodec* codec = TIFFFindCODEC(compression);
    return codec != nullptr ? codec->name : "an unknown codec";
}

} // namespace

TiffPage TiffPage::of(const TiffFile& file) {
    const auto compression = file.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (TIFFIsCODECConfigured(compression) == 0)
        reject("a TIFF compressed with {} (compression {}), which is not supported; save it with deflate or LZW",
               codecName(compression), compression);
    if (const auto depth = file.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1); depth > 1)
        reject("a TIFF with {} slices in one page is not supported; save them as pages", depth);
    TiffPage page{.width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                  .height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                  .channels = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1),
                  .bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)};
    page.dtype = sampleType(file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT), page.bits);
    page.planar = page.channels > 1 && file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    return page;
}

Shape TiffPage::storedShape() const {
    return planar ? Shape{channels, height, width} : imageShape(height, width, channels);
}

ImageFileInfo imageFileInfoOf(const TiffFile& file, const TiffPage& page) {
    const int photometric = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    ImageFileInfo info;
    info.exifOrientation = file.field<std::uint16_t>(TIFFTAG_ORIENTATION, 1);
    info.autoOrientedByDecoders = true;
    info.fromCamera = file.field<const char*>(TIFFTAG_MAKE) != nullptr;
    info.cmyk = photometric == PHOTOMETRIC_SEPARATED && page.channels == 4;
    info.whiteIsZero = photometric == PHOTOMETRIC_MINISWHITE;
    info.white = page.bits % 8 == 0 ? 0 : std::ldexp(1.0, page.bits) - 1;
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    info.hasAlpha = TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras) == 1 && extraCount == 1 &&
                    extras[0] != EXTRASAMPLE_UNSPECIFIED;
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    if (photometric == PHOTOMETRIC_PALETTE && page.bits <= 16 &&
        TIFFGetField(file.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 1)
        for (unsigned at = 0; at < 1U << static_cast<unsigned>(page.bits); ++at)
            info.palette.push_back(colourOf(red[at] / 256, green[at] / 256, blue[at] / 256));
    return info;
}

} // namespace ti

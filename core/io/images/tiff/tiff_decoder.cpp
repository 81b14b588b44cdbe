#include "core/io/images/tiff/tiff_decoder.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/io/images/image.hpp"
#include "core/tensor/encode.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace ti {
namespace {

void prepareYCbCr(const TiffFile& file) {
    if (file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_YCBCR)
        return;
    if (file.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
        TIFFSetField(file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        return;
    }
    std::uint16_t across = 0;
    std::uint16_t down = 0;
    TIFFGetFieldDefaulted(file.get(), TIFFTAG_YCBCRSUBSAMPLING, &across, &down);
    if (across != 1 || down != 1)
        reject("a TIFF with subsampled YCbCr is read only when it is JPEG-compressed");
}

/// Copies `count` samples of a strip's or tile's row to every `step`th element of `out`.
void copySamples(const std::uint8_t* row, Index count, const TiffPage& page, Index step, std::uint8_t* out) {
    const Index width = sizeOf(page.dtype);
    if (page.bits % 8 == 0 && step == 1) {
        std::memcpy(out, row, count * width);
        return;
    }
    for (Index at = 0; at < count; ++at) {
        const std::uint32_t unpacked = page.bits % 8 == 0 ? 0 : packedSample(row, at, page.bits);
        const void* sample = page.bits % 8 == 0 ? static_cast<const void*>(row + at * width) : &unpacked;
        std::memcpy(out + at * step * width, sample, width);
    }
}

/// GDAL's no-data value, or 0 if the page has none that its dtype can hold.
double noDataOf(const TiffFile& file, DType dtype) {
    constexpr ttag_t kGdalNoData = 42113;
    const double value = parseNumber(trimmed(file.text(kGdalNoData))).value_or(0);
    return isFloat(dtype) || castTo(dtype, value) == value ? value : 0;
}

void fillSamples(double value, Index count, DType dtype, Index step, std::uint8_t* out) {
    std::array<std::uint8_t, sizeof(double)> sample{};
    writeElements(dtype, {&value, 1}, sample.data());
    const Index width = sizeOf(dtype);
    for (Index at = 0; at < count; ++at)
        std::memcpy(out + at * step * width, sample.data(), width);
}

} // namespace

void TiffDecoder::decode(toff_t directory, const TiffPage& page, Order order, std::uint8_t* out,
                         const Control& control) {
    m_file.selectPage(directory);
    m_file.require(TiffPage::of(m_file) == page); // A mapped file may have been rewritten since it was listed.
    prepareYCbCr(m_file);
    m_noData = noDataOf(m_file, page.dtype);

    // A strip is a tile as wide as the image.
    const bool tiled = TIFFIsTiled(m_file.get()) != 0;
    const auto read = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    const Index tileWidth = tiled ? m_file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.width;
    const Index tileHeight = tiled
                                 ? m_file.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                 : std::min<Index>(m_file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, ~0U), page.height);
    const Index planes = page.planar ? page.channels : 1;
    const Index samplesPerPixel = page.channels / planes;
    const Index rowBytes = ceilDiv(checkedProduct(tileWidth, samplesPerPixel * page.bits), 8);
    m_file.require(tileWidth > 0 && tileHeight > 0);
    const Buffer tile = decodeBuffer(DType::UInt8, {tileHeight, rowBytes});
    const Index across = ceilDiv(page.width, tileWidth);
    const Index perPlane = across * ceilDiv(page.height, tileHeight);

    // These steps are in elements of `out`.
    const bool keepPlanes = page.planar && order == Order::AsStored;
    const Index planeStep = keepPlanes ? page.height * page.width : 1;
    const Index pixelStep = keepPlanes ? 1 : page.channels;
    const Index sampleStep = keepPlanes ? 1 : planes;

    m_file.beginData();
    for (Index number = 0; number < planes * perPlane; ++number) {
        control.checkpoint(number, planes * perPlane);
        const Index left = number % across * tileWidth;
        const Index top = number % perPlane / across * tileHeight;
        const Index rows = std::min(tileHeight, page.height - top);
        const Index samples = std::min(tileWidth, page.width - left) * samplesPerPixel;
        const auto block = static_cast<std::uint32_t>(number);
        const bool sparse = m_file.isSparseBlock(block);
        ++m_blocks;
        if (sparse)
            ++m_sparseBlocks;
        else
            m_file.requireData(read(m_file.get(), block, tile.data(), tile.size()) - rows * rowBytes);
        for (Index y = 0; y < rows; ++y) {
            const Index first = ((top + y) * page.width + left) * pixelStep + number / perPlane * planeStep;
            std::uint8_t* row = out + first * sizeOf(page.dtype);
            if (sparse)
                fillSamples(m_noData, samples, page.dtype, sampleStep, row);
            else
                copySamples(tile.data() + y * rowBytes, samples, page, sampleStep, row);
        }
    }
}

std::vector<std::string> TiffDecoder::notes() const {
    if (m_sparseBlocks == 0)
        return {};
    return {fmt::format("The TIFF is sparse: it leaves out {} of its {}, whose samples are read as {}.", m_sparseBlocks,
                        counted(m_blocks, TIFFIsTiled(m_file.get()) != 0 ? "tile" : "strip"), numberText(m_noData))};
}

} // namespace ti

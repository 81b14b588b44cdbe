#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/pictures/picture.hpp"
#include "core/io/readers.hpp"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace ti {
namespace {

/// An open TIFF over bytes in memory. libtiff reports damaged data only to its handlers, so they are kept here.
class TiffFile {
public:
    explicit TiffFile(Bytes bytes) : m_bytes(std::move(bytes)) {
        TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options, onError, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options, onWarning, this);
        m_tiff = TIFFClientOpenExt(
            "", "rm", this, onRead, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, onSeek,
            [](thandle_t) { return 0; }, onSize, nullptr, nullptr, options);
        TIFFOpenOptionsFree(options);
        require(m_tiff != nullptr);
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile() { TIFFClose(m_tiff); }

    [[nodiscard]] TIFF* get() const { return m_tiff; }

    template <class Value>
    [[nodiscard]] Value field(ttag_t tag, Value fallback = {}) const {
        TIFFGetField(m_tiff, tag, &fallback);
        return fallback;
    }

    /// Errors about tags that we do not use are forgotten; from here on every one counts.
    void beginData() { m_error.clear(); }

    void require(bool succeeded) const {
        if (!succeeded)
            reject("damaged TIFF: {}", m_error.empty() ? "its data is cut short" : printable(m_error));
    }

    void requireData(tmsize_t decoded) const { require(decoded >= 0 && m_error.empty()); }

private:
    static TiffFile& self(void* handle) { return *static_cast<TiffFile*>(handle); }

    static int onError(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format, va_list arguments) {
        std::array<char, 256> message{};
        std::vsnprintf(message.data(), message.size(), format, arguments);
        if (self(handle).m_error.empty())
            self(handle).m_error = message.data();
        return 1;
    }

    static int onWarning(TIFF* tiff, void* handle, const char* module, const char* format, va_list arguments) {
        // These codecs warn and then make pixels up.
        const std::string_view source = module == nullptr ? "" : module;
        const bool damage = source == "JPEGLib" || source.starts_with("Fax") || source.starts_with("PackBits");
        return damage ? onError(tiff, handle, module, format, arguments) : 1;
    }

    static tmsize_t onRead(thandle_t handle, void* out, tmsize_t count) {
        TiffFile& file = self(handle);
        if (file.m_position >= onSize(handle))
            return 0;
        count = std::min<tmsize_t>(count, file.m_bytes.size() - static_cast<Index>(file.m_position));
        std::memcpy(out, file.m_bytes.data() + file.m_position, count);
        file.m_position += count;
        return count;
    }

    static toff_t onSeek(thandle_t handle, toff_t offset, int whence) {
        toff_t& position = self(handle).m_position;
        if (whence == SEEK_END)
            position = onSize(handle);
        position = whence == SEEK_SET ? offset : position + offset;
        return position;
    }

    static toff_t onSize(thandle_t handle) { return self(handle).m_bytes.size(); }

    Bytes m_bytes;
    toff_t m_position = 0;
    std::string m_error;
    TIFF* m_tiff = nullptr;
};

struct Page {
    Index width;
    Index height;
    Index channels;
    int bits;
    DType dtype;
};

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
    if (!dtype || (bits != bytes * 8 && !(kind == 'u' && bits > 0 && bits < 16)) || (kind == 'f' && bytes == 1))
        reject("a TIFF with {}-bit {}samples of format {} is not read", bits, kind == 'c' ? "complex " : "", format);
    return *dtype;
}

Page pageOf(const TiffFile& file) {
    const int bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
    return {file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
            file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1), bits,
            sampleType(file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT), bits)};
}

PictureFacts factsOf(const TiffFile& file, const Page& page) {
    const int photometric = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    PictureFacts facts;
    facts.exifOrientation = file.field<std::uint16_t>(TIFFTAG_ORIENTATION, 1);
    facts.fromCamera = file.field<const char*>(TIFFTAG_MAKE) != nullptr;
    facts.cmyk = photometric == PHOTOMETRIC_SEPARATED && page.channels == 4;
    facts.whiteIsZero = photometric == PHOTOMETRIC_MINISWHITE;
    facts.white = page.bits % 8 == 0 ? 0 : std::ldexp(1.0, page.bits) - 1;
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    facts.hasAlpha = TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras) == 1 && extraCount == 1 &&
                     extras[0] != EXTRASAMPLE_UNSPECIFIED;
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    if (photometric == PHOTOMETRIC_PALETTE && page.bits <= 16 &&
        TIFFGetField(file.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 1)
        for (unsigned at = 0; at < 1U << static_cast<unsigned>(page.bits); ++at)
            facts.palette.push_back(colourOf(red[at] / 256, green[at] / 256, blue[at] / 256));
    return facts;
}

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
void copySamples(const std::uint8_t* row, Index count, const Page& page, Index step, std::uint8_t* out) {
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

Tensor decodePage(const Bytes& bytes, toff_t directory, const Control& control) {
    TiffFile file(bytes);
    TIFF* tiff = file.get();
    file.require(TIFFSetSubDirectory(tiff, directory) == 1);
    const Page page = pageOf(file);
    const Shape shape = pictureShape(page.height, page.width, page.channels);
    const Buffer out = decodeBuffer(page.dtype, shape);
    prepareYCbCr(file);

    // A strip is a tile as wide as the picture.
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const Index tileWidth = tiled ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.width;
    const Index tileHeight = tiled ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                   : std::min<Index>(file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, ~0U), page.height);
    const Index planes = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? page.channels : 1;
    const Index samplesPerPixel = page.channels / planes;
    const Index rowBytes = ceilDiv(checkedProduct(tileWidth, samplesPerPixel * page.bits), 8);
    file.require(tileWidth > 0 && tileHeight > 0);
    const Buffer tile = decodeBuffer(DType::UInt8, {tileHeight, rowBytes});
    const Index across = ceilDiv(page.width, tileWidth);
    const Index perPlane = across * ceilDiv(page.height, tileHeight);

    file.beginData();
    for (Index number = 0; number < planes * perPlane; ++number) {
        control.checkpoint(number, planes * perPlane);
        const Index left = number % across * tileWidth;
        const Index top = number % perPlane / across * tileHeight;
        const Index rows = std::min(tileHeight, page.height - top);
        const auto read = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        file.requireData(read(tiff, static_cast<std::uint32_t>(number), tile.data(), tile.size()) - rows * rowBytes);
        for (Index y = 0; y < rows; ++y) {
            const Index first = ((top + y) * page.width + left) * page.channels + number / perPlane;
            copySamples(tile.data() + y * rowBytes, std::min(tileWidth, page.width - left) * samplesPerPixel, page,
                        planes, out.data() + first * sizeOf(page.dtype));
        }
    }
    return pictureTensor(out.bytes(), {page.dtype}, shape, factsOf(file, page));
}

} // namespace

bool looksLikeTiff(const Bytes& bytes) {
    using namespace std::string_view_literals;
    const std::string_view start = bytes.text().substr(0, 4);
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Entries listTiff(const Bytes& bytes, const FormatHints& /*hints*/) {
    const TiffFile file(bytes);
    Entries entries;
    for (bool more = true; more;) {
        Entry entry;
        try {
            const Page page = pageOf(file);
            entry = Entry::lazy("", page.dtype, pictureShape(page.height, page.width, page.channels),
                                [bytes, at = TIFFCurrentDirOffset(file.get())](const Control& control) {
                                    return decodePage(bytes, at, control);
                                });
        } catch (const InputError& error) {
            entry = Entry::unreadable("", error.what());
        }
        append(entries, std::move(entry));
        more = TIFFLastDirectory(file.get()) == 0;
        if (more && TIFFReadDirectory(file.get()) != 1) {
            append(entries, Entry::unreadable("", "damaged TIFF: this page's directory cannot be read"));
            break;
        }
    }
    for (Index number = 0; number < std::ssize(entries); ++number)
        entries[number].name = pageName("page", number, std::ssize(entries));
    return entries;
}

} // namespace ti

#include "core/io/images/png.hpp"

#include "core/base/error.hpp"
#include "core/io/images/image.hpp"
#include "core/io/readers.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ti {
namespace {

class PngDecoder {
public:
    explicit PngDecoder(const Bytes& bytes)
        : m_rest(bytes.text()), m_png(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, onWarning)),
          m_info(png_create_info_struct(m_png)) {
        if (m_info == nullptr)
            throw std::bad_alloc();
        png_set_read_fn(m_png, this, onRead);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&m_png, &m_info, nullptr); }

    Shape readHeader() {
        guarded([this] { png_read_info(m_png, m_info); });
        m_depth = png_get_bit_depth(m_png, m_info);
        return imageShape(png_get_image_height(m_png, m_info), png_get_image_width(m_png, m_info),
                          png_get_channels(m_png, m_info));
    }

    [[nodiscard]] DType dtype() const { return m_depth == 16 ? DType::UInt16 : DType::UInt8; }

    Tensor decode(const Control& control) {
        const Shape shape = readHeader();
        const Buffer buffer = decodeBuffer(dtype(), shape);
        const Index height = shape[0];
        guarded([&] {
            png_set_packing(m_png);
            png_set_swap(m_png);
            const Index rows = png_set_interlace_handling(m_png) * height; // Each pass visits every row.
            png_read_update_info(m_png, m_info);
            for (Index row = 0; row < rows; ++row) {
                control.checkpoint(row, rows);
                png_read_row(m_png, buffer.data() + row % height * (buffer.size() / height), nullptr);
            }
            png_read_end(m_png, m_info);
        });
        return imageTensor(buffer.bytes(), {dtype()}, shape, fileInfo());
    }

private:
    [[nodiscard]] ImageFileInfo fileInfo() const {
        ImageFileInfo info;
        const int type = png_get_color_type(m_png, m_info);
        info.hasAlpha = type == PNG_COLOR_TYPE_GRAY_ALPHA || type == PNG_COLOR_TYPE_RGB_ALPHA;
        info.white = m_depth == 8 ? 0 : std::ldexp(1.0, m_depth) - 1;
        png_colorp palette = nullptr;
        int count = 0;
        if (type == PNG_COLOR_TYPE_PALETTE && png_get_PLTE(m_png, m_info, &palette, &count) != 0) {
            png_bytep alpha = nullptr;
            int alphaCount = 0;
            png_get_tRNS(m_png, m_info, &alpha, &alphaCount, nullptr);
            for (int at = 0; at < count; ++at)
                info.palette.push_back(
                    colourOf(palette[at].red, palette[at].green, palette[at].blue, at < alphaCount ? alpha[at] : 255));
        }
        png_uint_32 length = 0;
        png_bytep exif = nullptr;
        if (png_get_eXIf_1(m_png, m_info, &length, &exif) != 0)
            readExif({reinterpret_cast<const char*>(exif), length}, info);
        return info;
    }

    /// libpng reports errors by longjmp, so `calls` must hold nothing with a destructor.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(m_png)) != 0)
            reject("damaged PNG: {}", m_error);
        calls();
    }

    static void onError(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->m_error = message;
        png_longjmp(png, 1);
    }

    /// Warnings concern ancillary chunks, such as a colour profile, that do not change the samples.
    static void onWarning(png_structp /*png*/, png_const_charp /*message*/) {}

    static void onRead(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->m_rest;
        if (count > rest.size())
            png_error(png, "the file is cut short");
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    std::string_view m_rest;
    std::string m_error;
    png_structp m_png;
    png_infop m_info;
    int m_depth = 8;
};

} // namespace

bool looksLikePng(const Bytes& bytes) {
    return bytes.text().starts_with("\x89PNG");
}

Entries listPng(const Bytes& bytes, const FormatHints& /*hints*/) {
    PngDecoder decoder(bytes);
    const Shape shape = decoder.readHeader();
    return {Entry::lazy("", decoder.dtype(), shape,
                        [bytes](const Control& control) { return PngDecoder(bytes).decode(control); })};
}

std::string encodePng(std::span<const Colour> pixels, Index width, Index height) {
    const bool opaque = std::ranges::all_of(pixels, [](Colour colour) { return colour >> 24U == 255; });
    std::vector<std::uint8_t> samples;
    samples.reserve(pixels.size() * 4);
    for (const Colour colour : pixels)
        for (const unsigned shift : {16U, 8U, 0U, 24U})
            if (shift != 24 || !opaque)
                samples.push_back(static_cast<std::uint8_t>(colour >> shift));
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(width);
    image.height = static_cast<png_uint_32>(height);
    image.format = opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string encoded(size, '\0');
    if (png_image_write_to_memory(&image, encoded.data(), &size, 0, samples.data(), 0, nullptr) == 0)
        reject("a PNG of {} by {} cannot be written: {}", width, height, image.message);
    encoded.resize(size);
    return encoded;
}

} // namespace ti

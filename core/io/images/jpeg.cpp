#include "core/base/error.hpp"
#include "core/io/images/image.hpp"
#include "core/io/readers.hpp"

#include <array>
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>

#include <jerror.h> // Only after jpeglib.h.

namespace ti {
namespace {

class JpegDecoder {
public:
    JpegDecoder(const Bytes& bytes, Control control) : m_bytes(bytes), m_control(std::move(control)) {
        m_jpeg.err = jpeg_std_error(&m_errors);
        m_errors.error_exit = onError;
        m_errors.emit_message = onMessage;
        m_jpeg.client_data = this;
        guarded([&] {
            jpeg_create_decompress(&m_jpeg);
            jpeg_mem_src(&m_jpeg, bytes.octets(), bytes.size());
        });
        m_monitor.progress_monitor = onProgress;
        m_jpeg.progress = &m_monitor;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&m_jpeg); }

    Shape readHeader() {
        guarded([this] {
            jpeg_save_markers(&m_jpeg, JPEG_APP0 + 1, 0xFFFF);
            jpeg_read_header(&m_jpeg, TRUE);
        });
        m_pastHeader = true;
        return imageShape(m_jpeg.image_height, m_jpeg.image_width, m_jpeg.num_components);
    }

    Tensor decode() {
        const Shape shape = readHeader();
        ImageFileInfo info;
        for (const auto* marker = m_jpeg.marker_list; marker != nullptr; marker = marker->next)
            readExif({reinterpret_cast<const char*>(marker->data), marker->data_length}, info);
        info.cmyk = m_jpeg.out_color_space == JCS_CMYK;
        const Buffer buffer = decodeBuffer(DType::UInt8, shape);
        guarded([&] {
            jpeg_start_decompress(&m_jpeg);
            while (m_jpeg.output_scanline < m_jpeg.output_height) {
                JSAMPROW row = buffer.data() + m_jpeg.output_scanline * (buffer.size() / shape[0]);
                jpeg_read_scanlines(&m_jpeg, &row, 1);
            }
            jpeg_finish_decompress(&m_jpeg);
        });
        // Adobe stores CMYK inverted. Give amounts of ink, as Pillow does.
        for (Index at = 0; info.cmyk && at < buffer.size(); ++at)
            buffer.data()[at] = 255 - buffer.data()[at];
        Tensor tensor = imageTensor(buffer.bytes(), {DType::UInt8}, shape, info);
        if (m_padded)
            tensor.notes.emplace_back(
                "Zeros before the end marker are taken as padding. If they replaced data, the last pixels are wrong.");
        return tensor;
    }

private:
    /// libjpeg reports errors by longjmp, so `calls` must hold nothing with a destructor.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(m_jump) != 0) {
            m_control.throwIfCancelled();
            const bool valid = m_errors.msg_code == JERR_BAD_PRECISION || m_errors.msg_code == JERR_SOF_UNSUPPORTED;
            reject("{}: {}", valid ? "this kind of JPEG is not supported" : "damaged JPEG", m_message.data());
        }
        calls();
    }

    static void onError(j_common_ptr jpeg) {
        auto* self = static_cast<JpegDecoder*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, self->m_message.data());
        std::longjmp(self->m_jump, 1);
    }

    /// Progress comes from libjpeg's own hook, since a progressive file is decoded almost completely before its first
    /// row is returned.
    static void onProgress(j_common_ptr jpeg) {
        auto* self = static_cast<JpegDecoder*>(jpeg->client_data);
        const jpeg_progress_mgr& at = self->m_monitor;
        const double ofPass = static_cast<double>(at.pass_counter) / static_cast<double>(std::max(at.pass_limit, 1L));
        self->m_control.report((at.completed_passes + ofPass) / std::max(at.total_passes, 1));
        if (self->m_control.stop.stop_requested())
            std::longjmp(self->m_jump, 1);
    }

    /// Cameras pad a frame with zeros to a word or a cache line. A longer run of zeros means that data was lost.
    [[nodiscard]] bool skippedPaddingBeforeEnd() const {
        constexpr Index kLongestPadding = 64;
        const int skipped = m_errors.msg_parm.i[0];
        const int marker = m_errors.msg_parm.i[1];
        // libjpeg's read position is at the marker.
        const std::string_view before = m_bytes.text().substr(0, m_bytes.size() - m_jpeg.src->bytes_in_buffer);
        const auto zeros = static_cast<Index>(before.size() - 1 - before.find_last_not_of('\0'));
        return marker == JPEG_EOI && skipped <= zeros && zeros <= kLongestPadding;
    }

    [[nodiscard]] bool tolerateWarning() {
        // Some cameras write zeros into the scan header fields that only a progressive file uses.
        if (!m_pastHeader || m_errors.msg_code == JWRN_NOT_SEQUENTIAL)
            return true;
        m_padded = m_errors.msg_code == JWRN_EXTRANEOUS_DATA && skippedPaddingBeforeEnd();
        return m_padded;
    }

    /// Unless `tolerateWarning` accepts it, a warning means that libjpeg is about to invent pixels, so it is treated as
    /// an error.
    static void onMessage(j_common_ptr jpeg, int level) {
        if (level < 0 && !static_cast<JpegDecoder*>(jpeg->client_data)->tolerateWarning())
            onError(jpeg);
    }

    Bytes m_bytes;
    Control m_control;
    jpeg_decompress_struct m_jpeg{};
    jpeg_progress_mgr m_monitor{};
    jpeg_error_mgr m_errors{};
    std::jmp_buf m_jump{};
    std::array<char, JMSG_LENGTH_MAX> m_message{};
    bool m_pastHeader = false;
    bool m_padded = false;
};

} // namespace

bool looksLikeJpeg(const Bytes& bytes) {
    // Bright pixels in a raw dump can match the first three bytes, so the fourth byte must also be a possible marker.
    return bytes.size() > 3 && bytes.text().starts_with("\xFF\xD8\xFF") && bytes.octets()[3] >= 0xC0;
}

Entries listJpeg(const Bytes& bytes, const FormatHints& /*hints*/) {
    return {Entry::lazy("", DType::UInt8, JpegDecoder(bytes, {}).readHeader(),
                        [bytes](const Control& control) { return JpegDecoder(bytes, control).decode(); })};
}

} // namespace ti

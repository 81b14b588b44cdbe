#include "core/base/error.hpp"
#include "core/io/images/image.hpp"
#include "core/io/readers.hpp"

#include <gif_lib.h>

#include <cstring>

namespace ti {
namespace {

/// Steps through a GIF's frames. Each frame is returned as stored: its own rectangle of palette indices, not
/// composited.
class GifReader {
public:
    explicit GifReader(const Bytes& bytes) : m_rest(bytes.text()) {
        int error = 0;
        m_gif = DGifOpen(this, onRead, &error);
        if (m_gif == nullptr)
            reject("damaged GIF: {}", GifErrorString(error));
    }
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;
    ~GifReader() { DGifCloseFile(m_gif, nullptr); }

    /// Moves to the next frame's data, which must then be skipped or decoded.
    bool nextFrame() {
        m_transparent = NO_TRANSPARENT_COLOR;
        GifRecordType type = UNDEFINED_RECORD_TYPE;
        for (require(DGifGetRecordType(m_gif, &type)); type == EXTENSION_RECORD_TYPE;
             require(DGifGetRecordType(m_gif, &type)))
            readExtension();
        if (type == IMAGE_DESC_RECORD_TYPE)
            require(DGifGetImageDesc(m_gif));
        return type == IMAGE_DESC_RECORD_TYPE;
    }

    [[nodiscard]] Shape shape() const { return imageShape(m_gif->Image.Height, m_gif->Image.Width, 1); }

    void skipFrame() {
        int codeSize = 0;
        GifByteType* block = nullptr;
        require(DGifGetCode(m_gif, &codeSize, &block));
        while (block != nullptr)
            require(DGifGetCodeNext(m_gif, &block));
    }

    Tensor decodeFrame(const Control& control) {
        const GifImageDesc& image = m_gif->Image;
        const Buffer buffer = decodeBuffer(DType::UInt8, shape());
        using Passes = std::vector<std::pair<Index, Index>>;
        Index done = 0;
        for (const auto& [first, step] : image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
            for (Index y = first; y < image.Height; y += step) {
                control.checkpoint(done++, image.Height);
                require(DGifGetLine(m_gif, buffer.data() + y * image.Width, image.Width));
            }
        }
        ImageFileInfo info;
        const ColorMapObject* map = image.ColorMap != nullptr ? image.ColorMap : m_gif->SColorMap;
        for (int at = 0; map != nullptr && at < map->ColorCount; ++at)
            info.palette.push_back(colourOf(map->Colors[at].Red, map->Colors[at].Green, map->Colors[at].Blue,
                                            at == m_transparent ? 0 : 255));
        Tensor tensor = imageTensor(buffer.bytes(), {DType::UInt8}, shape(), info);
        if (image.Width != m_gif->SWidth || image.Height != m_gif->SHeight)
            tensor.notes.push_back(fmt::format("This frame is stored as a patch at x {}, y {} of a {} by {} canvas.",
                                               image.Left, image.Top, m_gif->SWidth, m_gif->SHeight));
        return tensor;
    }

private:
    void readExtension() {
        int code = 0;
        GifByteType* block = nullptr;
        require(DGifGetExtension(m_gif, &code, &block));
        GraphicsControlBlock control{};
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            m_transparent = control.TransparentColor;
        while (block != nullptr)
            require(DGifGetExtensionNext(m_gif, &block));
    }

    void require(int status) const {
        if (status == GIF_OK)
            return;
        const char* cause = GifErrorString(m_gif->Error);
        reject("damaged GIF: {}", m_rest.empty() || cause == nullptr ? "the file is cut short" : cause);
    }

    static int onRead(GifFileType* gif, GifByteType* out, int count) {
        std::string_view& rest = static_cast<GifReader*>(gif->UserData)->m_rest;
        const std::size_t copied = rest.copy(reinterpret_cast<char*>(out), count);
        rest.remove_prefix(copied);
        return static_cast<int>(copied);
    }

    std::string_view m_rest;
    GifFileType* m_gif = nullptr;
    int m_transparent = NO_TRANSPARENT_COLOR;
};

Tensor decodeFrame(const Bytes& bytes, Index frame, const Control& control) {
    GifReader reader(bytes);
    for (Index number = 0; reader.nextFrame(); ++number) {
        if (number == frame)
            return reader.decodeFrame(control);
        reader.skipFrame();
    }
    reject("damaged GIF: frame {} is missing", frame);
}

} // namespace

bool looksLikeGif(const Bytes& bytes) {
    return bytes.text().starts_with("GIF87a") || bytes.text().starts_with("GIF89a");
}

Entries listGif(const Bytes& bytes, const FormatHints& /*hints*/) {
    Entries entries;
    for (GifReader reader(bytes); reader.nextFrame(); reader.skipFrame())
        append(entries, Entry::lazy("", DType::UInt8, reader.shape(),
                                    [bytes, frame = std::ssize(entries)](const Control& control) {
                                        return decodeFrame(bytes, frame, control);
                                    }));
    for (Index frame = 0; frame < std::ssize(entries); ++frame)
        entries[frame].name = pageName("frame", frame, std::ssize(entries));
    return entries;
}

} // namespace ti

#include "core/base/error.hpp"
#include "core/io/images/image.hpp"
#include "core/io/readers.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

#include <cstring>

namespace ti {
namespace {

using Demuxer = std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)>;

WebPData dataOf(const Bytes& bytes) {
    return {bytes.octets(), static_cast<std::size_t>(bytes.size())};
}

Tensor decodeStill(const Bytes& bytes, const Shape& shape, const ImageFileInfo& info, const Control& control) {
    // The file is fed to the decoder in steps of this size, each of which takes a few milliseconds.
    constexpr Index kStepBytes = 256 << 10;
    const Buffer buffer = decodeBuffer(DType::UInt8, shape);
    const std::unique_ptr<WebPIDecoder, decltype(&WebPIDelete)> decoder(
        WebPINewRGB(info.hasAlpha ? MODE_RGBA : MODE_RGB, buffer.data(), buffer.size(),
                    static_cast<int>(shape[1] * shape[2])),
        WebPIDelete);
    VP8StatusCode status = VP8_STATUS_SUSPENDED;
    for (Index given = 0; given < bytes.size() && status == VP8_STATUS_SUSPENDED; given += kStepBytes) {
        control.checkpoint(given, bytes.size());
        status = WebPIUpdate(decoder.get(), bytes.octets(), std::min(given + kStepBytes, bytes.size()));
    }
    if (status != VP8_STATUS_OK)
        reject("damaged WebP: its image data cannot be decoded");
    return imageTensor(buffer.bytes(), {DType::UInt8}, shape, info);
}

/// A frame is drawn over the earlier frames, so they are all decoded too.
Tensor decodeFrame(const Bytes& bytes, Index frame, const Shape& shape, const ImageFileInfo& info,
                   const Control& control) {
    const Buffer buffer = decodeBuffer(DType::UInt8, shape);
    const WebPData data = dataOf(bytes);
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    std::uint8_t* canvas = nullptr;
    int timestamp = 0;
    for (Index number = 0; number <= frame; ++number) {
        control.checkpoint(number, frame + 1);
        if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &canvas, &timestamp) == 0)
            reject("damaged WebP: frame {} cannot be decoded", frame);
    }
    std::memcpy(buffer.data(), canvas, buffer.size());
    return imageTensor(buffer.bytes(), {DType::UInt8}, shape, info);
}

} // namespace

bool looksLikeWebp(const Bytes& bytes) {
    return bytes.size() >= 12 && bytes.text().starts_with("RIFF") && bytes.text().substr(8, 4) == "WEBP";
}

Entries listWebp(const Bytes& bytes, const FormatHints& /*hints*/) {
    const WebPData data = dataOf(bytes);
    const Demuxer demuxer(WebPDemux(&data), WebPDemuxDelete);
    WebPBitstreamFeatures features{};
    if (!demuxer || WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
        reject("damaged WebP: it is cut short or its chunks do not add up");
    const bool animated = features.has_animation != 0;
    ImageFileInfo info;
    info.hasAlpha = features.has_alpha != 0 || animated;
    if (WebPChunkIterator exif{}; WebPDemuxGetChunk(demuxer.get(), "EXIF", 1, &exif) != 0) {
        readExif({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size}, info);
        WebPDemuxReleaseChunkIterator(&exif);
    }
    const Shape shape = imageShape(features.height, features.width, info.hasAlpha ? 4 : 3);
    const Index frames = WebPDemuxGetI(demuxer.get(), WEBP_FF_FRAME_COUNT);
    Entries entries;
    for (Index frame = 0; frame < frames; ++frame)
        append(entries, Entry::lazy(pageName("frame", frame, frames), DType::UInt8, shape, [=](const Control& control) {
                   return animated ? decodeFrame(bytes, frame, shape, info, control)
                                   : decodeStill(bytes, shape, info, control);
               }));
    return entries;
}

} // namespace ti

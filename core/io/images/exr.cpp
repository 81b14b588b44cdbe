#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/images/image.hpp"
#include "core/io/readers.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace ti {
namespace {

class MemoryStream : public Imf::IStream {
public:
    explicit MemoryStream(Bytes bytes) : Imf::IStream("EXR"), m_bytes(std::move(bytes)) {}

    bool read(char* out, int count) override {
        std::memcpy(out, m_bytes.slice(m_position, count).data(), count);
        m_position += count;
        return m_position < m_bytes.size();
    }
    std::uint64_t tellg() override { return m_position; }
    void seekg(std::uint64_t position) override { m_position = static_cast<Index>(position); }

private:
    Bytes m_bytes;
    Index m_position = 0;
};

/// The channels of one part that share a prefix, such as "diffuse.".
struct Layer {
    int part = 0;
    std::vector<std::string> channels;
    Imf::PixelType type = Imf::HALF;
    Shape shape;

    [[nodiscard]] DType dtype() const {
        if (type == Imf::UINT)
            return DType::UInt32;
        return type == Imf::HALF ? DType::Float16 : DType::Float32;
    }
};

template <class Work>
auto withFile(const Bytes& bytes, Work work) {
    try {
        MemoryStream stream(bytes);
        Imf::MultiPartInputFile file(stream, 0, false);
        return work(file);
    } catch (const InputError&) {
        throw;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        reject("damaged EXR: {}", printable(error.what()));
    }
}

/// The sort key of a channel. EXR stores channels in alphabetical order, and this puts R, G, B and A first.
std::size_t channelRank(const std::string& name) {
    const std::string last = name.substr(name.rfind('.') + 1);
    return last.size() == 1 ? std::string_view("RGBA").find(last[0]) : std::string_view::npos;
}

/// A depth or id channel next to R, G and B is not a colour, so it becomes a separate layer under its full name.
void splitOffExtras(std::map<std::string, Layer>& layers) {
    const auto isExtra = [](const std::string& channel) { return channelRank(channel) == std::string_view::npos; };
    const auto isColour = [](const std::string& channel) { return channelRank(channel) < 3; };
    std::vector<std::string> extras;
    for (auto& [name, layer] : layers) {
        if (std::ranges::count_if(layer.channels, isColour) != 3)
            continue;
        std::ranges::copy_if(layer.channels, std::back_inserter(extras), isExtra);
        std::erase_if(layer.channels, isExtra);
    }
    for (const std::string& channel : extras) {
        std::string name = channel;
        while (layers.contains(name)) // Such as "Z" beside "Z.front".
            name += '_';
        layers[name].channels = {channel};
    }
}

/// Channels of mixed types are all read as float32.
Imf::PixelType commonType(const Imf::Header& header, const std::vector<std::string>& channels) {
    const Imf::PixelType first = header.channels()[channels.front()].type;
    const auto isAlike = [&](const std::string& channel) { return header.channels()[channel].type == first; };
    return std::ranges::all_of(channels, isAlike) ? first : Imf::FLOAT;
}

std::map<std::string, Layer> layersOf(const Imf::Header& header, int part) {
    std::map<std::string, Layer> layers;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
        if (channel.channel().xSampling != 1 || channel.channel().ySampling != 1)
            reject("an EXR with subsampled channels is not read");
        const std::string name = channel.name();
        layers[name.find('.') == std::string::npos ? "" : name.substr(0, name.rfind('.'))].channels.push_back(name);
    }
    splitOffExtras(layers);
    const Imath::Box2i& window = header.dataWindow();
    for (auto& [name, layer] : layers) {
        std::ranges::stable_sort(layer.channels, {}, channelRank);
        if (layer.channels.size() == 2 && layer.channels[0].ends_with('A')) // Grey, then its alpha.
            std::ranges::reverse(layer.channels);
        layer.part = part;
        layer.type = commonType(header, layer.channels);
        layer.shape = imageShape(Index{window.max.y} - window.min.y + 1, Index{window.max.x} - window.min.x + 1,
                                 std::ssize(layer.channels));
    }
    return layers;
}

Tensor decode(Imf::MultiPartInputFile& file, const Layer& layer, const Control& control) {
    // This is the tallest block of any EXR codec, so no block is decoded twice.
    constexpr Index kBandRows = 256;
    const Buffer buffer = decodeBuffer(layer.dtype(), layer.shape);
    Imf::InputPart part(file, layer.part);
    const Imath::Box2i& window = part.header().dataWindow();
    const Index width = sizeOf(layer.dtype());
    const Index pixelBytes = width * std::ssize(layer.channels);
    Imf::FrameBuffer slices;
    for (Index at = 0; at < std::ssize(layer.channels); ++at)
        slices.insert(layer.channels[at], Imf::Slice::Make(layer.type, buffer.data() + at * width, window, pixelBytes,
                                                           pixelBytes * layer.shape[1]));
    part.setFrameBuffer(slices);
    for (Index top = 0; top < layer.shape[0]; top += kBandRows) {
        control.checkpoint(top, layer.shape[0]);
        const Index last = std::min(top + kBandRows, layer.shape[0]) - 1;
        part.readPixels(static_cast<int>(window.min.y + top), static_cast<int>(window.min.y + last));
    }
    ImageFileInfo info;
    info.hasAlpha = layer.channels.size() > 1 && layer.channels.back().ends_with('A');
    Tensor tensor = imageTensor(buffer.bytes(), {layer.dtype()}, layer.shape, info);
    tensor.notes.push_back("EXR channels: " + printable(joined(layer.channels)) + ".");
    return tensor;
}

} // namespace

bool looksLikeExr(const Bytes& bytes) {
    return bytes.text().starts_with("\x76\x2F\x31\x01");
}

Entries listExr(const Bytes& bytes, const FormatHints& /*hints*/) {
    return withFile(bytes, [&](const Imf::MultiPartInputFile& file) {
        Entries entries;
        for (int part = 0; part < file.parts(); ++part) {
            for (const auto& [name, found] : layersOf(file.header(part), part)) {
                const std::string partName = pageName("part", part, file.parts());
                const auto load = [bytes, layer = found](const Control& control) {
                    return withFile(bytes, [&](auto& reopened) { return decode(reopened, layer, control); });
                };
                const std::string dot = partName.empty() || name.empty() ? "" : ".";
                append(entries, Entry::lazy(partName + dot + name, found.dtype(), found.shape, load));
            }
        }
        return entries;
    });
}

} // namespace ti

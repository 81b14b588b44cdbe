#include "core/model/unread_models.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace ti {
namespace {

struct UnreadModel {
    std::string_view extensions;
    std::size_t offset;
    std::string_view magic; ///< Empty if only the extension tells.
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view kGiveSource = "give the ONNX file that it was made from";
constexpr std::string_view kConvertToTflite = "convert it to TFLite with tf.lite.TFLiteConverter";

constexpr std::array kUnreadModels{
    UnreadModel{".keras", 0, "", "a Keras model", kConvertToTflite},
    UnreadModel{".param", 0, "7767517", "an ncnn model", kGiveSource},
    UnreadModel{".engine .plan .trt", 0, "ftrt", "a TensorRT engine", kGiveSource},
    UnreadModel{".ort", 4, "ORTM", "a model in ONNX Runtime's own format", kGiveSource},
    UnreadModel{".mlmodel", 0, "", "a Core ML model", "export the original model to ONNX"},
    UnreadModel{".caffemodel", 0, "", "a Caffe model", "convert it to ONNX"},
    UnreadModel{".rknn", 0, "RKNN", "an RKNN model", kGiveSource},
};

const UnreadModel* unreadModelIn(const Path& path, const Bytes& bytes) {
    const auto* found = std::ranges::find_if(kUnreadModels, [&](const UnreadModel& format) {
        const std::string_view start = bytes.text().substr(std::min(format.offset, bytes.text().size()));
        const bool hasMagic = !format.magic.empty() && start.starts_with(format.magic);
        return hasMagic || std::ranges::count(split(format.extensions, " "), extensionOf(path)) > 0;
    });
    return found == kUnreadModels.end() ? nullptr : found;
}

} // namespace

bool isUnreadModel(const Path& path, const Bytes& bytes) {
    return unreadModelIn(path, bytes) != nullptr;
}

void rejectUnreadModels(const Path& path, const Bytes& bytes) {
    if (const UnreadModel* format = unreadModelIn(path, bytes))
        reject("{}, which is not read; {}", format->name, format->advice);
    // An HDF5 file that is given as a model is Keras's older format.
    if (bytes.text().starts_with("\x89HDF\r\n"))
        reject("a Keras model in HDF5, which is not read; {}", kConvertToTflite);
}

} // namespace ti

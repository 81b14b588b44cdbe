#include "core/base/text.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/report/model_text.hpp"

namespace ti {
namespace {

std::vector<std::string> readingLines(const InputForm& form, ChannelOrder order, bool byOpenCv) {
    const Index channels = form.sizeOf(AxisRole::Channel);
    const Index width = form.sizeOf(AxisRole::Width);
    const Index height = form.sizeOf(AxisRole::Height);
    const bool isBgr = order == ChannelOrder::Bgr;
    const std::string_view doubt =
        order == ChannelOrder::Unknown && channels > 1 ? "  # The order is unknown: try BGR too." : "";
    std::vector<std::string> lines;
    if (byOpenCv) {
        lines = {"import cv2", fmt::format("x = cv2.imread(path{})", channels == 1 ? ", cv2.IMREAD_GRAYSCALE" : "")};
        if (channels == 4 || (channels == 3 && !isBgr))
            lines.push_back(fmt::format("x = cv2.cvtColor(x, cv2.COLOR_BGR2{}{}){}", isBgr ? "BGR" : "RGB",
                                        channels == 4 ? "A" : "", doubt));
    } else {
        lines = {"from PIL import Image", fmt::format("x = Image.open(path).convert(\"{}\"){}",
                                                      channels == 1   ? "L"
                                                      : channels == 4 ? "RGBA"
                                                                      : "RGB",
                                                      doubt)};
    }
    if (width == InputForm::kAnySize && height == InputForm::kAnySize) {
        lines.emplace_back("# Resize it here as in training; the model fixes no size.");
    } else {
        const auto side = [&](Index size, std::string_view pillow, std::string_view openCv) {
            return size == InputForm::kAnySize ? std::string(byOpenCv ? openCv : pillow) : std::to_string(size);
        };
        const std::string size =
            fmt::format("({}, {})", side(width, "x.width", "x.shape[1]"), side(height, "x.height", "x.shape[0]"));
        lines.emplace_back("# Crop or pad instead, if training did.");
        lines.push_back(byOpenCv ? fmt::format("x = cv2.resize(x, {})", size)
                                 : fmt::format("x = x.resize({}, Image.BILINEAR)", size));
    }
    if (!byOpenCv)
        lines.emplace_back(
            isBgr ? (channels == 4 ? "x = np.array(x)[..., [2, 1, 0, 3]]" : "x = np.array(x)[..., [2, 1, 0]]  # BGR")
                  : "x = np.array(x)");
    return lines;
}

Pipeline stepsFromPixels(const InputForm& form, const Recipe& recipe) {
    Pipeline steps;
    if (form.sizeOf(AxisRole::Channel) == 1)
        steps.add(op::AddAxis{-1});
    if (!recipe.isPixels())
        steps.add(op::Normalize{recipe.scaling, -1});
    if (form.dtype != (recipe.isPixels() ? DType::UInt8 : DType::Float32))
        steps.add(op::Cast{form.dtype});
    if (isChannelsFirst(form.layout))
        steps.add(op::toOrder(MemoryOrder::Planar, 3));
    if (isBatched(form.layout))
        steps.add(op::AddAxis{0});
    return steps;
}

} // namespace

std::string preprocessingCode(const Model& model, Dialect dialect) {
    const InputForm form = likeliestFormOf(model);
    if (!model.values.isKnown() || (form.sizeOf(AxisRole::Channel) > 3 && !model.values.recipe.scaling.isUniform()))
        return "";
    std::vector<std::string> lines = readingLines(form, model.order.value, dialect == Dialect::OpenCv);
    lines.insert(lines.begin(), "import numpy as np");
    if (dialect == Dialect::Torch || dialect == Dialect::Jax) {
        lines.insert(lines.begin() + 1, dialect == Dialect::Torch ? "import torch" : "import jax.numpy as jnp");
        lines.emplace_back(dialect == Dialect::Torch ? "x = torch.from_numpy(x)" : "x = jnp.asarray(x)");
    }
    if (const Pipeline steps = stepsFromPixels(form, model.values.recipe); !steps.empty())
        lines.push_back(steps.code(dialect == Dialect::OpenCv ? Dialect::NumPy : dialect));
    return joined(lines, "\n");
}

} // namespace ti

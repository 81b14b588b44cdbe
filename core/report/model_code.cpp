#include "core/model/fit/model_contract.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/codegen/program.hpp"
#include "core/ops/images/preprocessing.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/clip.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/round.hpp"
#include "core/report/model_text.hpp"

namespace ti {
namespace {

/// A model states neither a resize filter nor EXIF handling, so the defaults of torchvision's Resize and of Pillow are
/// used.
Pipeline preprocessingOf(const Model& model, const InputForm& form) {
    const Index channels = form.sizeOf(AxisRole::Channel);
    const Index width = form.sizeOf(AxisRole::Width);
    const Index height = form.sizeOf(AxisRole::Height);
    const Recipe& recipe = model.values.recipe;
    Pipeline steps{op::ReadImage{.channels = channels == 1 || channels == 4 ? channels : 3}};
    if (model.order.value == ChannelOrder::Unknown && channels > 1)
        steps.add(op::Comment{"The order is unknown: try BGR too."});
    if (width == InputForm::kAnySize && height == InputForm::kAnySize) {
        steps.add(op::Comment{"Resize it here as in training; the model fixes no size."});
    } else {
        steps.add(op::Comment{"Crop or pad instead, if training did."});
        steps.add(op::ResizeTo{.width = width, .height = height});
    }
    if (model.order.value == ChannelOrder::Bgr && channels != 1)
        steps.add(op::Reorder{-1, channels == 4 ? Shape{2, 1, 0, 3} : Shape{2, 1, 0}});
    if (!recipe.isPixels() || isFloat(form.dtype))
        steps.add(op::Normalize{recipe.scaling, -1});
    if (isChannelsFirst(form.layout))
        steps.add(op::toOrder(MemoryOrder::Planar, 3));
    if (isBatched(form.layout))
        steps.add(op::AddAxis{0});
    const bool staysBytes = recipe.isPixels() && form.dtype == DType::UInt8;
    if (!isFloat(form.dtype) && recipe.isCustom()) {
        const double lowest = form.dtype == DType::Int8 ? -128 : 0;
        steps.add(op::Round{}).add(op::Clip{lowest, lowest + kWhite});
    }
    if (!staysBytes && form.dtype != DType::Float32)
        steps.add(op::Cast{form.dtype});
    return steps;
}

} // namespace

std::string preprocessingCode(const Model& model, Dialect dialect) {
    const InputForm form = likeliestFormOf(model);
    if (!model.values.isKnown() || (form.sizeOf(AxisRole::Channel) > 3 && !model.values.recipe.scaling.isUniform()))
        return "";
    const Pipeline steps = preprocessingOf(model, form);
    return dialect == Dialect::OpenCv ? cppProgram(steps) : pythonProgram(steps, dialect);
}

} // namespace ti

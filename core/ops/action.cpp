#include "core/ops/action.hpp"

#include "core/ops/storage/assert.hpp"
#include "core/ops/storage/comment.hpp"

namespace ti {

Action Action::approximate(std::string_view why) const {
    return {text, Pipeline{op::Comment{"Approximate: " + std::string(why) + "."}}.add(pipeline), false};
}

Action Action::advice(std::string text, std::string how) {
    return {std::move(text), {op::Comment{std::move(how)}}};
}

Action Action::keeping(const Tensor& tensor, std::string text) {
    return {std::move(text), {op::Assert{tensor.shape, tensor.dtype()}}};
}

} // namespace ti

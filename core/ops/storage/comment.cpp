#include "core/ops/storage/comment.hpp"

namespace ti::op {

std::string Comment::description() const {
    return "note: " + text;
}

Tensor Comment::apply(const Tensor& tensor) {
    return tensor;
}

std::string Comment::python(const Python& /*language*/) const {
    return "# " + text;
}

std::string Comment::openCv() const {
    return "// " + text;
}

} // namespace ti::op

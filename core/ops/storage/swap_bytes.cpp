#include "core/ops/storage/swap_bytes.hpp"

namespace ti::op {

std::string SwapBytes::description() {
    return "reverse the bytes of each value";
}

Tensor SwapBytes::apply(const Tensor& tensor) {
    Tensor result = tensor;
    result.encoding.swapped = !tensor.encoding.swapped && sizeOf(tensor.dtype()) > 1;
    return result;
}

std::optional<Op> SwapBytes::inverse() {
    return SwapBytes{};
}

std::string SwapBytes::python(const Python& language) {
    if (language.isTorch())
        return "x = x.contiguous()[..., None].view(torch.uint8).flip(-1).view(x.dtype)[..., 0]";
    return language.isJax() ? "x = x[..., None].view(jnp.uint8)[..., ::-1].view(x.dtype)[..., 0]" : "x = x.byteswap()";
}

std::string SwapBytes::openCv() {
    return "for (uchar* p = x.data; p < x.dataend; p += x.elemSize()) std::reverse(p, p + x.elemSize());";
}

} // namespace ti::op

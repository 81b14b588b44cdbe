#include "core/meaning/interpreted_tensor.hpp"

namespace ti {

InterpretedTensor InterpretedTensor::of(const Tensor& tensor, const Choices& choices) {
    InterpretedTensor result{tensor, choices, Interpretation::of(tensor, choices)};
    if (choices.otherMemoryOrder) {
        result.tensor = withOtherMemoryOrder(tensor, result.axes());
        result.tensor.notes.emplace_back("The memory is read in the other order than its shape declares, as chosen.");
    }
    return result;
}

ImageView InterpretedTensor::images() const {
    std::vector<ImageView> list;
    for (const Tensor& member : members)
        list.push_back(viewOf(member, axes()));
    return list.empty() ? viewOf(tensor, axes()) : viewOfList(viewOf(tensor, axes()), std::move(list));
}

} // namespace ti

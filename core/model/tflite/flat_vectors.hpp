#pragma once

#include "core/tensor/bytes.hpp"

#include <flatbuffers/flatbuffers.h>

namespace ti {

/// The elements of a vector, which a FlatBuffer leaves out if it is empty.
template <class Element>
[[nodiscard]] auto elementsOf(const flatbuffers::Vector<Element>* vector) {
    std::vector<typename flatbuffers::Vector<Element>::return_type> elements;
    for (flatbuffers::uoffset_t at = 0; vector != nullptr && at < vector->size(); ++at)
        elements.push_back(vector->Get(at));
    return elements;
}

/// The root table of a FlatBuffer at the start of `bytes`. Null if any of its offsets leads outside them.
template <class Root>
[[nodiscard]] const Root* verifiedRootIn(const Bytes& bytes) {
    flatbuffers::Verifier verifier(bytes.octets(),
                                   std::min<std::size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1));
    return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(bytes.data()) : nullptr;
}

} // namespace ti

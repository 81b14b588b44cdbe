#include "core/io/entry.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"

namespace ti {

Entry Entry::of(std::string name, const Tensor& tensor) {
    Entry entry = lazy(std::move(name), tensor.dtype(), tensor.shape, [tensor](const Control&) { return tensor; });
    entry.device = tensor.device;
    return entry;
}

Entry Entry::lazy(std::string name, DType dtype, Shape shape, Loader load) {
    static_cast<void>(byteCount(dtype, shape)); // Rejects an impossible shape.
    return {.name = std::move(name), .dtype = dtype, .shape = std::move(shape), .load = std::move(load)};
}

Entry Entry::unreadable(std::string name, std::string problem) {
    Entry entry;
    entry.name = std::move(name);
    entry.problem = std::move(problem);
    entry.load = [problem = entry.problem](const Control&) -> Tensor { throw InputError(problem); };
    return entry;
}

void Entry::addNote(std::string note) {
    load = [plain = std::move(load), note = std::move(note)](const Control& control) {
        Tensor tensor = plain(control);
        tensor.notes.push_back(note);
        return tensor;
    };
}

void append(Entries& entries, Entry entry) {
    if (std::ssize(entries) >= limits::kEntries)
        reject("more than the limit of {} entries", limits::kEntries);
    if (std::ssize(entry.name) > limits::kNameBytes)
        reject("an entry's name is longer than the limit of {} bytes", limits::kNameBytes);
    entry.name = printable(entry.name);
    entries.push_back(std::move(entry));
}

Buffer decodeBuffer(DType dtype, const Shape& shape) {
    const Index size = byteCount(dtype, shape);
    if (size > limits::kDecodedBytes)
        reject("{} {} decodes to {} bytes, over the limit of {}", nameOf(dtype), shapeText(shape), size,
               limits::kDecodedBytes);
    return Buffer(size);
}

} // namespace ti

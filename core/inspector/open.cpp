#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/inspector/inspector.hpp"
#include "core/rules/file/contract_file.hpp"
#include "core/rules/import/model_config.hpp"

namespace ti {
namespace {

template <class Parse>
auto readConfig(const KeptInput& input, const Parse& parse) {
    return naming(printable(textOf(input.path())), [&] {
        const Bytes bytes =
            input.piped() ? *input.piped() : InputFile::open(input.path(), limits::kConfigBytes).bytes();
        return parse(bytes.text());
    });
}

} // namespace

SourcePtr Inspector::open(const Path& path, const OpenOptions& options) const {
    auto source = std::make_shared<const Source>(Source::open(path, options, m_control));
    source->requireUndisturbed();
    return source;
}

SourcePtr Inspector::open(const KeptInput& input, const OpenOptions& options) const {
    return input.piped() ? open(*input.piped(), textOf(input.path()), options) : open(input.path(), options);
}

SourcePtr Inspector::open(const Bytes& bytes, const std::string& name, const OpenOptions& options) const {
    return std::make_shared<const Source>(Source::ofBytes(bytes, name, options, m_control));
}

SourcePtr Inspector::open(const Tensor& tensor, const std::string& name) {
    return std::make_shared<const Source>(Source::ofTensor(tensor, name));
}

SourcePtr Inspector::open(const LiveArrays& live, const std::string& name) {
    return std::make_shared<const Source>(Source::ofArrays(live, name));
}

void Inspector::tryAsDump(const SourcePtr& source, const DumpSpec& spec) {
    guard({source}, [&] { static_cast<void>(readDump(source->file().bytes(), spec)); });
}

std::pair<SourcePtr, SourcePtr> Inspector::openPair(const Path& a, const Path& b, const OpenOptions& options,
                                                    const CompareOptions& keys) const {
    const KeptInput inputA(a, m_control);
    const SourcePtr first = open(inputA, options);
    const KeptInput inputB(b, m_control);
    const SourcePtr second = open(inputB, options);
    if (first->isDump() == second->isDump() || !options.dump.shape.empty())
        return {first, second};
    const Entry& shapeHint = first->isDump() ? second->choose(keys.keyIn(*second)) : first->choose(keys.keyA);
    OpenOptions borrowing = options;
    borrowing.shapeHint = {shapeHint.dtype, shapeHint.shape};
    if (first->isDump())
        return {open(inputA, borrowing), second};
    return {first, open(inputB, borrowing)};
}

SamplePtr Inspector::load(const SourcePtr& source, const std::optional<std::string>& key) const {
    return load(source, source->choose(key));
}

SamplePtr Inspector::load(const SourcePtr& source, const Entry& entry) const {
    auto sample = std::make_shared<const Sample>(source, entry);
    guard({source}, [&] { static_cast<void>(sample->tensor(entry, m_control)); });
    return sample;
}

Contract Inspector::openContract(const Path& path) {
    return openContract(KeptInput(path));
}

Contract Inspector::openContract(const KeptInput& input) {
    return readConfig(input, [](std::string_view text) {
        return looksLikeModelConfig(text) ? importModelConfig(text) : parseContract(text);
    });
}

std::shared_ptr<const ClassNames> Inspector::openClassNames(const KeptInput& input) {
    return std::make_shared<const ClassNames>(readConfig(input, [&](std::string_view bytes) {
        return parseClassNames(bytes, namesFormatOf(extensionOf(input.path()), bytes));
    }));
}

} // namespace ti

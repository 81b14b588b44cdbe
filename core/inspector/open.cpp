#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/printable.hpp"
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
    return open(KeptInput(path, m_control), options);
}

SourcePtr Inspector::open(const KeptInput& input, OpenOptions options) const {
    options.namesEntry = true;
    return tensorsIn(openInput(input, options));
}

SourcePtr Inspector::open(const Bytes& bytes, const std::string& name, const OpenOptions& options) const {
    return std::make_shared<const Source>(Source::ofFile(InputFile(bytes), pathOf(name), options, m_control));
}

SourcePtr Inspector::open(const Tensor& tensor, const std::string& name) {
    return std::make_shared<const Source>(Source::ofTensor(tensor, name));
}

void Inspector::tryAsDump(const SourcePtr& source, const DumpSpec& spec) {
    guard({source}, [&] { static_cast<void>(readDump(source->file().bytes(), spec)); });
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

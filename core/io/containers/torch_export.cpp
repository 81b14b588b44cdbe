#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/io/containers/zip.hpp"
#include "core/io/json_text.hpp"
#include "core/io/readers.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace ti {
namespace {

using nlohmann::json;

const ZipMember* memberEndingIn(const ZipArchive& archive, std::string_view ending) {
    const auto found =
        std::ranges::find_if(archive.members(), [&](const ZipMember& member) { return member.name.ends_with(ending); });
    return found == archive.members().end() ? nullptr : &*found;
}

/// `code` is a value of ScalarType in torch's export schema.
DType exportedDTypeOf(int code) {
    static const std::map<int, DType> dtypes{{1, DType::UInt8},     {2, DType::Int8},    {3, DType::Int16},
                                             {4, DType::Int32},     {5, DType::Int64},   {6, DType::Float16},
                                             {7, DType::Float32},   {8, DType::Float64}, {12, DType::Bool},
                                             {13, DType::BFloat16}, {28, DType::UInt16}};
    if (!dtypes.contains(code))
        reject("its dtype, number {} of torch.export's, is not supported", code);
    return dtypes.at(code);
}

Shape exportedIntegers(const json& list, Index factor) {
    Shape integers;
    for (const json& value : list)
        integers.push_back(checkedProduct(value.at("as_int").get<Index>(), factor));
    return integers;
}

Entry exportedEntry(const std::string& name, const json& weight, const std::shared_ptr<const ZipArchive>& archive,
                    const ZipMember* data) {
    if (data == nullptr)
        reject("damaged: its data is missing from the archive");
    if (weight.at("use_pickle").get<bool>())
        reject("it is a subclass of torch.Tensor, which is not read");
    const json& meta = weight.at("tensor_meta");
    const DType dtype = exportedDTypeOf(meta.at("dtype"));
    const Shape shape = exportedIntegers(meta.at("sizes"), 1);
    const Shape strides = exportedIntegers(meta.at("strides"), sizeOf(dtype));
    const Index offset = checkedProduct(meta.at("storage_offset").at("as_int").get<Index>(), sizeOf(dtype));
    return Entry::lazy(name, dtype, shape, [=](const Control& control) {
        Tensor tensor = Tensor::strided(archive->read(*data, control).from(offset), {dtype}, shape, strides);
        tensor.backend = Backend::Torch;
        return tensor;
    });
}

/// torch numbers the zip members in the order of the layers: weight_0, weight_1 and so on.
std::vector<std::string> namesInOrderOfLayers(const json& weights) {
    std::vector<std::string> names;
    for (const auto& weight : weights.items())
        names.push_back(weight.key());
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        const std::string_view member = weights.at(name).at("path_name").get_ref<const std::string&>();
        return std::pair(member.size(), member);
    });
    return names;
}

/// Each weight is a zip member of raw bytes, described by a JSON file in the same folder.
Entries listDescribedWeights(const std::shared_ptr<const ZipArchive>& archive, const ZipMember& config,
                             const Control& control) {
    const Bytes text = archive->read(config, control);
    requireJsonWithinLimits(text.text());
    const std::string folder = config.name.substr(0, config.name.rfind('/') + 1);
    std::map<std::string, const ZipMember*> members;
    for (const ZipMember& member : archive->members())
        members[member.name] = &member;
    Entries entries;
    const json root = json::parse(text.text());
    for (const std::string& name : namesInOrderOfLayers(root.at("config"))) {
        const json& weight = root.at("config").at(name);
        const ZipMember* data = members[folder + weight.at("path_name").get<std::string>()];
        Entry entry;
        try {
            entry = exportedEntry(name, weight, archive, data);
        } catch (const InputError& error) {
            entry = Entry::unreadable(name, error.what());
        }
        append(entries, std::move(entry));
    }
    return entries;
}

} // namespace

Entries listTorchExport(const std::shared_ptr<const ZipArchive>& archive, const FormatHints& hints) {
    if (const ZipMember* config = memberEndingIn(*archive, "_weights_config.json")) {
        try {
            return listDescribedWeights(archive, *config, hints.control.silent());
        } catch (const json::exception& error) {
            reject("damaged: its list of weights cannot be read: {}", printable(error.what()));
        }
    }
    // Older versions of torch keep the weights in one torch.save file within the archive.
    for (const std::string_view name : {"data/weights/model.pt", "serialized_state_dict.pt"}) {
        const ZipMember* member = memberEndingIn(*archive, name);
        if (member == nullptr)
            continue;
        const auto inner = std::make_shared<const ZipArchive>(archive->read(*member, hints.control.silent()));
        if (isTorchArchive(*inner))
            return listTorchArchive(inner, hints);
    }
    return {};
}

} // namespace ti

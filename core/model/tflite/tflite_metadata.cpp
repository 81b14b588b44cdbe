#include "core/model/tflite/tflite_metadata.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/io/containers/zip.hpp"
#include "core/meaning/recipes/scaling.hpp"
#include "core/model/tflite/flat_vectors.hpp"

#include <fmt/format.h>
#include <tflite_metadata_generated.h>

namespace ti {
namespace {

/// Empty if there is no such file.
std::string zippedFile(const Bytes& model, const std::string& name) {
    try {
        const ZipArchive archive(model);
        const auto member = std::ranges::find(archive.members(), name, &ZipMember::name);
        if (member == archive.members().end() || member->size > limits::kConfigBytes)
            return "";
        return std::string(archive.read(*member, {}).text());
    } catch (const InputError&) { // Most models have no archive.
        return "";
    }
}

/// In units of 0..1, since a mean of 0 with a std of 1 would be ambiguous in levels.
std::string normalizationText(const flatbuffers::Vector<float>* levels) {
    std::vector<double> units;
    for (const float level : elementsOf(levels))
        units.push_back(level / kWhite);
    return fmt::format("{}", fmt::join(units, ","));
}

void readInputMetadata(const tflite::TensorMetadata& input, GraphMetadata& metadata) {
    const tflite::ImageProperties* image =
        input.content() != nullptr ? input.content()->properties_as_ImageProperties() : nullptr;
    if (image != nullptr && image->colour_space() == tflite::ColourSpace::Rgb)
        metadata["image.bitmappixelformat"] = "rgb";
    for (const tflite::ProcessUnit* unit : elementsOf(input.process_units())) {
        if (const tflite::Normalization* normalization = unit->options_as_Normalization()) {
            metadata["mean"] = normalizationText(normalization->mean());
            metadata["std"] = normalizationText(normalization->deviation());
        }
    }
}

/// Further files of labels are translations.
std::string nameOfLabelsFile(const tflite::SubgraphMetadata& subgraph) {
    for (const tflite::TensorMetadata* output : elementsOf(subgraph.outputs()))
        for (const tflite::AssociatedFile* file : elementsOf(output->files()))
            if (file->type() == tflite::FileType::AxisLabels || file->type() == tflite::FileType::ValueLabels)
                return flatbuffers::GetString(file->name());
    return "";
}

} // namespace

GraphMetadata tfliteMetadataIn(const Bytes& buffer, const Bytes& file) {
    GraphMetadata metadata;
    // Ultralytics zips one dict with the author and the class names, under either of these names.
    for (const char* name : {"metadata.json", "temp_meta.txt"})
        if (const std::string text = zippedFile(file, name); text.find("Ultralytics") != std::string::npos)
            metadata = {{"author", "Ultralytics"}, {"names", text}};
    const Bytes aligned = Bytes::owning(std::vector(buffer.octets(), buffer.octets() + buffer.size()));
    const auto* root = verifiedRootIn<tflite::ModelMetadata>(aligned);
    if (root == nullptr || elementsOf(root->subgraphs()).empty())
        return metadata;
    const tflite::SubgraphMetadata& subgraph = *root->subgraphs()->Get(0);
    if (const auto inputs = elementsOf(subgraph.inputs()); inputs.size() == 1)
        readInputMetadata(*inputs[0], metadata);
    metadata["labels"] = zippedFile(file, nameOfLabelsFile(subgraph));
    return metadata;
}

} // namespace ti

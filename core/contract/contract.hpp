#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/io/input_file.hpp"

namespace ti {

/// The newest version of the file format. A later one must still read every earlier one.
constexpr int kContractVersion = 1;

/// The sizes that an axis may have, both ends included.
struct SizeRange {
    static constexpr Index kUnbounded = std::numeric_limits<Index>::max();

    Index least = 0;
    Index most = kUnbounded;

    /// Reads "224", "1..32", "1.." or "*".
    [[nodiscard]] static SizeRange parse(std::string_view text);
    [[nodiscard]] bool admits(Index size) const { return size >= least && size <= most; }
    [[nodiscard]] std::string text() const;
    bool operator==(const SizeRange&) const = default;
};

/// What one tensor must be. An absent rule is not checked.
struct TensorRules {
    std::string name;
    std::optional<std::vector<std::string>> axes;
    std::optional<std::vector<SizeRange>> shape;
    std::optional<DType> dtype;
    std::optional<Range> range;
    std::optional<std::string> device;
    std::optional<Recipe> recipe;
    std::optional<ChannelOrder> order;
    bool finite = true;
    std::optional<Index> classes;
    std::vector<Index> ignore;
    std::optional<std::string> masks; ///< The tensor whose real elements this one marks.
    double real = 1;

    [[nodiscard]] std::string shapeText() const;
    /// The axis that has this role ("channel", "height" or "width") by its name, or -1.
    [[nodiscard]] int axisFor(std::string_view role) const;
    /// The layout that the axis names spell, if they spell one.
    [[nodiscard]] std::optional<Layout> layout() const;
};

struct Contract {
    std::vector<TensorRules> tensors;
    /// What learning or importing could not apply. Not saved.
    std::vector<std::string> notes;

    [[nodiscard]] const TensorRules* find(std::string_view name) const;
};

/// Rejects anything unknown, with the key or line.
[[nodiscard]] Contract parseContract(std::string_view text);
[[nodiscard]] std::string contractJson(const Contract& contract);

/// From a Hugging Face preprocessor_config.json or a timm config.json.
[[nodiscard]] Contract importModelConfig(std::string_view text);

/// Reads a contract, or imports a model's config; the content tells which.
[[nodiscard]] Contract loadContract(const Path& path);

[[nodiscard]] std::vector<std::string> presetNames();
[[nodiscard]] Contract presetNamed(std::string_view name);

/// An NCHW float32 input with a free batch axis. A side of 0 may have any size.
[[nodiscard]] TensorRules modelInput(std::string name, Index channels, Index height, Index width);

} // namespace ti

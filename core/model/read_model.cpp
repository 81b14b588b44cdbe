#include "core/model/read_model.hpp"

#include "core/base/limits.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/formats.hpp"
#include "core/io/unsupported_formats.hpp"
#include "core/model/checkpoint.hpp"
#include "core/model/evidence/filter_clues.hpp"
#include "core/model/graph/input_walk.hpp"
#include "core/model/graph/metadata.hpp"
#include "core/model/graph/read_graph.hpp"
#include "core/model/graph/signature.hpp"
#include "core/model/model_files.hpp"
#include "core/model/onnx/onnx_graph.hpp"
#include "core/model/run/worker_runner.hpp"
#include "core/model/tflite/tflite_graph.hpp"
#include "core/model/unread_models.hpp"
#include "core/model/weigh_clues.hpp"
#include "core/rules/import/model_config.hpp"
#include "core/rules/keys/recipe_rule.hpp"

namespace ti {
namespace {

ModelClues readRunnable(Model& model, const Path& path, const Bytes& bytes, const ModelOptions& options) {
    const Graph graph = readGraph(path, bytes);
    const InputForm form = imageInputOf(graph);
    model.input = form;
    model.channels = form.sizeOf(AxisRole::Channel);
    model.classNames = classNamesIn(graph.metadata);
    model.runner = std::make_shared<WorkerRunner>(form, graph, path, options.python);
    model.files = model.runner->files();
    ModelClues clues = cluesNearInput(graph, form.name);
    clues.statements = statementsIn(graph.metadata);
    return clues;
}

ModelClues readCheckpoint(Model& model, const Source& source, const std::optional<BuiltInScaling>& builtIn,
                          const Control& control) {
    ModelClues clues = cluesInCheckpoint(source, builtIn, control);
    // Only matching BatchNorm statistics prove that a layer is the first, and so give the channel count.
    if (clues.stemWithStatistics)
        model.channels = clues.stemWithStatistics->channels;
    return clues;
}

/// Returns nothing for a checkpoint, which the caller then reads as tensors.
std::optional<ModelClues> readIfRunnable(Model& model, const Path& path, const ModelOptions& options,
                                         const Control& control) {
    return naming(printable(textOf(path)), [&] {
        if (std::error_code error; is_fifo(path, error))
            reject("a model cannot be read from a pipe; save it to a file");
        const InputFile file = InputFile::open(path, 0, control);
        rejectNonTensorFormats(file.bytes());
        rejectUnreadModels(path, file.bytes());
        std::optional<ModelClues> clues;
        if (isRunnableModel(path, file.bytes())) {
            clues = readRunnable(model, path, file.bytes(), options);
        } else if (formatOfContent(file.bytes()) == nullptr) {
            rejectUnreadFormats(file.bytes());
            reject("damaged, or not a supported model: ONNX, TFLite, a torch checkpoint or safetensors");
        }
        file.requireUndisturbed();
        return clues;
    });
}

/// Returns nothing for a checkpoint with no image layer. Shards are read together, since a layer and its BatchNorm may
/// be in different shards.
std::optional<ModelClues> readWeights(Model& model, const std::vector<Path>& paths, const ModelOptions& options,
                                      const Control& control) {
    std::vector<Source> shards;
    for (const Path& path : paths) {
        if (std::optional<ModelClues> clues = readIfRunnable(model, path, options, control))
            return clues;
        shards.push_back(Source::open(path, {}, control));
    }
    std::optional<ModelClues> clues;
    if (const Source whole = Source::ofParts(shards); holdsImageNetwork(whole)) {
        clues = readCheckpoint(model, whole, std::nullopt, control);
        model.checkpoint = paths.front();
    }
    for (const Source& shard : shards)
        shard.requireUndisturbed();
    return clues;
}

/// Reads the rules and the class names from a config, unless the model already has them. Returns the reason if the
/// config is rejected, and otherwise an empty string.
std::string readConfig(Model& model, ModelClues& clues, std::string_view text, const std::string& name) {
    try {
        if (!model.classNames)
            model.classNames = std::make_shared<const ClassNames>(parseClassNames(text, NamesFormat::Json));
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): most configs name no classes.
    }
    if (model.config)
        return "";
    try {
        model.config = importModelConfig(text).tensors.at(0);
    } catch (const InputError& error) {
        return fmt::format("{}: {}", name, error.what());
    }
    Statement statement;
    std::vector<std::string> asked;
    if (const auto* rule = model.config->find<RecipeRule>()) {
        statement.recipe = rule->recipe();
        asked.push_back(rule->recipe().isPixels() ? "plain pixels" : rule->recipe().scaling.description());
    }
    if (const Rule* rule = model.config->find(RuleKey::Order)) {
        statement.order = parseOrder(rule->text());
        asked.emplace_back(titleOf(statement.order));
    }
    statement.sentence = fmt::format("Its {} gives {}.", name, joined(asked, ", and "));
    clues.statements.push_back(statement);
    return "";
}

} // namespace

bool isRunnableModel(const Path& path, const Bytes& bytes) {
    if (extensionOf(path) == ".onnx" || extensionOf(path) == ".tflite" || looksLikeTfliteModel(bytes))
        return true;
    return formatOfContent(bytes) == nullptr && looksLikeOnnxModel(bytes);
}

Model readModel(const Path& path, const ModelOptions& options, const Control& control) {
    const std::string given = printable(textOf(path));
    const ModelFiles files = naming(given, [&] { return ModelFiles::at(path); });
    const Path whole = std::filesystem::absolute(path).lexically_normal();
    Model model{.name = printable(textOf((whole.has_filename() ? whole : whole.parent_path()).filename())),
                .files = files.weights};
    std::optional<ModelClues> ofWeights;
    if (!files.weights.empty())
        ofWeights = readWeights(model, files.weights, options, control.silent());
    if (isShardIndex(path))
        model.files.push_back(path);

    ModelClues clues = ofWeights.value_or(ModelClues{});
    std::string refusal;
    for (const Path& config : files.configs) {
        const Bytes bytes =
            naming(printable(textOf(config)), [&] { return InputFile::open(config, limits::kConfigBytes).bytes(); });
        const std::string why = readConfig(model, clues, bytes.text(), printable(textOf(config.filename())));
        refusal = refusal.empty() ? why : refusal;
        model.files.push_back(config);
    }
    if (!ofWeights && !model.config && files.weights.empty())
        reject("{}", files.configs.front() == path ? refusal : given + ": " + refusal);
    if (!ofWeights && !model.config)
        reject("{}: this is no model for images, or an unsupported one: it has no convolution for 1 or 3 channels",
               given);
    weighClues(model, clues, options, control);
    // A model's own config.json seldom describes preprocessing, so its rejection is not worth reporting.
    if (!model.config && !refusal.empty() && files.configs.front().filename() != "config.json")
        model.evidence.push_back(fmt::format("Not used: {}.", refusal));
    return model;
}

Model readModel(const LiveModel& live, const ModelOptions& options, const Control& control) {
    Model model{.name = printable(live.name), .runner = live.runner};
    const std::optional<BuiltInScaling> builtIn = live.atFirstLayer ? BuiltInScaling{} : live.builtIn;
    ModelClues clues = live.weights ? readCheckpoint(model, *live.weights, builtIn, control) : ModelClues{};
    for (const std::string& config : live.configs)
        readConfig(model, clues, config, "config");
    clues.statesOnlyDefaults = true;
    if (clues.stem && looksUntrained(*clues.stem)) // The weights that the config describes were not loaded.
        clues.statements.clear();
    model.config.reset(); // A live module is not restricted to the size that it was trained at.
    weighClues(model, clues, options, control);
    return model;
}

} // namespace ti

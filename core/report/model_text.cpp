#include "core/report/model_text.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/model/fit/model_words.hpp"
#include "core/report/detection_words.hpp"

namespace ti {
namespace {

std::string certaintyText(bool stated, double confidence) {
    if (stated && confidence < kSureOfModel)
        return "stated, but in doubt";
    return stated ? "stated" : "inferred, " + confidencePercent(confidence) + " sure";
}

std::string inputText(const Model& model) {
    if (model.input)
        return fmt::format("'{}', {} {} {}", printable(model.input->name), nameOf(model.input->dtype),
                           model.input->shapeText(), nameOf(model.input->layout));
    std::vector<std::string> parts;
    for (const RulePtr& rule : formRulesOf(model))
        if (rule->key() == RuleKey::DType || rule->key() == RuleKey::Sizes)
            parts.insert(parts.begin(), rule->text());
    if (!parts.empty())
        return joined(parts, " ") + ", by its config";
    return model.channels ? counted(*model.channels, "channel") + "; bare weights declare no size or dtype"
                          : "bare weights declare none";
}

std::string constantsRemark(const Model& model) {
    const WantedValues& values = model.values;
    std::string numbers = values.recipe.scaling.description(model.channels == 1 ? 1 : 3);
    if (values.stated)
        return numbers;
    if (values.family == Family::Other)
        return numbers + " (a rough estimate)";
    return numbers + " (the likeliest of this family; a model seldom shows its exact constants)";
}

/// To follow "Takes".
std::string quantizedPhrase(const Model& model) {
    const Recipe& recipe = model.values.recipe;
    const std::string_view dtype = nameOf(model.input.value().dtype);
    if (recipe.isCustom())
        return fmt::format("{} that is normalized and then quantized", dtype);
    return fmt::format("{} in {}", recipe.isPixels() ? "plain pixels" : "pixels minus 128", dtype);
}

std::string evidenceLines(const Model& model) {
    std::string text;
    for (const std::string& sentence : model.evidence)
        text += fmt::format("  - {}\n", sentence);
    return text;
}

std::string changeText(const Predictions& predictions, std::string_view cause) {
    const std::optional<PredictionChange> change = predictions.change();
    if (!change || !predictions.first)
        return "";
    const Prediction& prediction = *predictions.first;
    if (const std::optional<DetectionMatches>& matches = change->matches) {
        if (change->isSame)
            return fmt::format("{} does not change which objects are detected.", cause);
        return fmt::format("{} changes the detections: {} gained, {} lost and {} kept.", cause, matches->onlyB,
                           matches->onlyA, matches->both);
    }
    const bool hasClasses = !prediction.classes.empty() && predictions.second && !predictions.second->classes.empty();
    if (prediction.isClassifier && !change->isSame && hasClasses)
        return fmt::format("{} changes the model's best class from {} to {}.", cause,
                           predictions.classTitle(prediction.classes[0].id),
                           predictions.classTitle(predictions.second->classes[0].id));
    if (prediction.isClassifier)
        return fmt::format("{} {} the model's best class.", cause, change->isSame ? "does not change" : "changes");
    if (!change->share)
        return fmt::format("{} changes the model's prediction.", cause);
    if (prediction.mapHoldsIds)
        return fmt::format("{} changes the class of {} of the pixels.", cause, percentText(*change->share));
    return fmt::format("{} {} the model's prediction: its outputs differ by {} of their magnitude.", cause,
                       change->isSame ? "hardly changes" : "changes", percentText(*change->share));
}

} // namespace

VerdictWords verdictOf(const Model& model) {
    const WantedValues& values = model.values;
    std::string order;
    if (model.order.value != ChannelOrder::Unknown)
        order = fmt::format("It {}takes {}.", model.order.isSure() ? "" : "likely ", titleOf(model.order.value));
    else if (model.channels != 1)
        order = "Its channel order is unknown.";
    if (!values.either.empty())
        order = fmt::format("It was trained on {}. {}", wantedPhrase(values), order);
    if (values.isAnyScale)
        return {"Model", "Any scale will do", "It standardizes each image by itself. " + order};
    if (!values.isKnown())
        return {"Model", "Its scaling could not be worked out", order};
    const bool sure = values.confidence >= kSureOfModel;
    if (model.realValues)
        return {"Model", fmt::format("{} {}", sure ? "Takes" : "Likely takes", quantizedPhrase(model)),
                fmt::format("Its input is quantized, and stands for {}. {}", wantedPhrase(*model.realValues), order)};
    if (values.normalizes)
        return {"Model", sure ? "Do not normalize" : "It likely normalizes by itself",
                fmt::format("It takes {}, and scales them itself. {}", wantedPhrase(values), order)};
    const std::string member = memberPhrase(values);
    return {"Model", fmt::format("{} on {}", sure ? "Trained" : "Likely trained", phraseOf(values.family)),
            member.empty() ? order : capitalized(member) + ". " + order};
}

std::vector<Remark> remarksOf(const Model& model) {
    const WantedValues& values = model.values;
    std::vector<Remark> remarks{{"input", inputText(model)}};
    if (values.isKnown()) {
        remarks.push_back({"values", fmt::format("{} ({})", phraseOf(values.family),
                                                 certaintyText(values.stated, values.confidence))});
        if (values.recipe.subtractsMean() || values.family == Family::Other)
            remarks.push_back({"constants", constantsRemark(model)});
    } else {
        remarks.push_back({"values", values.isAnyScale ? "any scale" : "unknown"});
    }
    if (model.realValues && model.realValues->isKnown())
        remarks.push_back(
            {"real values", fmt::format("{} ({})", phraseOf(model.realValues->family),
                                        certaintyText(model.realValues->stated, model.realValues->confidence))});
    if (model.channels != 1)
        remarks.push_back(
            {"channel order", model.order.value == ChannelOrder::Unknown
                                  ? "unknown"
                                  : fmt::format("{} ({})", titleOf(model.order.value),
                                                certaintyText(model.order.stated, model.order.confidence))});
    if (model.classNames)
        remarks.push_back({"classes", counted(std::ssize(*model.classNames), "name")});
    return remarks;
}

std::string modelText(const Model& model, Dialect dialect) {
    const VerdictWords words = verdictOf(model);
    std::string text = fmt::format("{}: {}. {}\n\n", model.name, words.title, words.detail);
    for (const auto& [label, remark] : remarksOf(model))
        text += fmt::format("  {:<15}{}\n", label + ":", remark);
    text += "\nevidence:\n" + evidenceLines(model);
    if (const std::string code = preprocessingCode(model, dialect); !code.empty())
        text += fmt::format("\npreprocessing, {}:\n    {}\n",
                            dialect == Dialect::OpenCv ? "in C++" : "from the image at `path`",
                            joined(split(code, "\n"), "\n    "));
    return text;
}

std::string predictionText(const Prediction& prediction, const Predictions& predictions, std::size_t mostClasses) {
    if (prediction.detections)
        return detectionsText(*prediction.detections, predictions.classNames.get(), mostClasses);
    std::vector<std::string> parts;
    for (const auto& [id, score] :
         std::span(prediction.classes).first(std::min(prediction.classes.size(), mostClasses)))
        parts.push_back(fmt::format("{} ({:.0f}%)", predictions.classTitle(id), 100 * score));
    if (!parts.empty())
        return joined(parts);
    if (prediction.map)
        return fmt::format("a map of {}, {} by {}", prediction.mapHoldsIds ? "classes" : "values",
                           prediction.map->shape[2], prediction.map->shape[1]);
    return counted(std::ssize(prediction.outputs), "output") + " of numbers, not a known head";
}

std::string remarkOn(const Predictions& predictions, std::string_view cause) {
    std::vector<std::string> sentences;
    if (predictions.wasReshaped)
        sentences.emplace_back("The model does not take this shape, so it was given the image rearranged or resized.");
    if (const std::string change = cause.empty() ? "" : changeText(predictions, cause); !change.empty())
        sentences.push_back(change);
    return joined(sentences, " ");
}

PredictionTitles PredictionTitles::ofFix(const Predictions& predictions) {
    const std::string title =
        predictions.item ? fmt::format("prediction for item {}", *predictions.item) : "prediction";
    if (!predictions.first)
        return {.second = title + " after preprocessing"};
    if (!predictions.hasTwoInputs)
        return {title};
    return {title + " before the fix", title + " after the fix", "The fix"};
}

std::vector<std::pair<std::string, const Prediction*>> PredictionTitles::of(const Predictions& predictions) const {
    std::vector<std::pair<std::string, const Prediction*>> titled;
    if (predictions.first && !first.empty())
        titled.emplace_back(first, &*predictions.first);
    if (predictions.second && !second.empty())
        titled.emplace_back(second, &*predictions.second);
    return titled;
}

std::string predictionsText(const Predictions& predictions, const PredictionTitles& titles) {
    if (!predictions.problem.empty())
        return fmt::format("The model was not run: {}.\n", predictions.problem);
    std::string text;
    for (const auto& [title, prediction] : titles.of(predictions))
        text += fmt::format("{}: {}\n", title, predictionText(*prediction, predictions));
    const std::string change = remarkOn(predictions, titles.cause);
    return change.empty() ? text : text + change + "\n";
}

std::string modelSummaryText(const Model& model) {
    const VerdictWords words = verdictOf(model);
    return fmt::format("model: {}. {}. {}\n{}", model.name, words.title, words.detail, evidenceLines(model)) +
           (model.runner ? "" : "It gives no predictions, since only ONNX, TFLite or a live module can be run.\n");
}

std::string pairModelText(const Model& model, const Inspection& b, const Predictions& predictions) {
    return fmt::format("{}B: {}\n{}", modelSummaryText(model), verdictText(b),
                       predictionsText(predictions, PredictionTitles::ofPair()));
}

} // namespace ti

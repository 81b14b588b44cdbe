#include "ui/pages/reading/readings_model.hpp"

#include "core/meaning/kinds/kind_guess.hpp"
#include "core/render/readings.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"
#include "ui/scenes/value_text.hpp"

namespace ti::ui {
namespace {

using ReadingOption = ReadingsModel::Option;

bool isCurrentLayout(const Choices& choices, const Inspection& inspection) {
    return choices.layout == inspection.layout() && choices.otherMemoryOrder == inspection.choices.otherMemoryOrder;
}

bool isCurrentOrder(const Choices& choices, const Inspection& inspection) {
    return choices.order == ChannelOrder::Unknown ||
           (choices.order == ChannelOrder::Bgr) == inspection.meaning.readsAsBgr();
}

std::vector<ReadingOption> axesOptions(const Inspection& inspection, const std::vector<Axes>& others) {
    std::vector<ReadingOption> options;
    for (const Axes& axes : others) {
        const int depth = axes.find(AxisRole::Depth);
        const auto choose = [axes](Document& document) {
            document.changeChoices([&](Choices& choices) { choices.axes = axes; });
        };
        options.push_back({depth >= 0 ? QObject::tr("Along axis %1").arg(depth) : qs(axes.letters()),
                           imageUnder(axes, inspection), axes == inspection.axes(), choose});
    }
    return options;
}

std::vector<ReadingOption> layoutOptions(const InspectedSample& inspected, Index item, const Control& control) {
    if (const std::vector<Axes> others = axesChoicesOf(*inspected.inspection); !others.empty())
        return axesOptions(*inspected.inspection, others);
    std::vector<ReadingOption> options;
    for (const Reading& reading : readingsOf(*inspected.sample, item, control)) {
        const Choices& how = reading.choices;
        if (const std::optional<DumpSpec>& dump = reading.dump) {
            const QString type = qs(dump->yuv ? nameOf(*dump->yuv) : nameOf(dump->dtype.value_or(DType::UInt8)));
            options.push_back({type + " " + sizesText(dump->shape), reading.image, options.empty(),
                               [dump](Document& document) { document.setDump(*dump); }});
        } else if (isCurrentOrder(how, *inspected.inspection)) {
            const auto choose = [how](Document& document) {
                document.changeChoices([&](Choices& choices) {
                    choices.layout = how.layout;
                    choices.axes.reset();
                    choices.otherMemoryOrder = how.otherMemoryOrder;
                });
            };
            const QString title = qs(nameOf(how.layout.value_or(Layout::None))) +
                                  (how.otherMemoryOrder ? QObject::tr(", other order") : "");
            options.push_back({title, reading.image, isCurrentLayout(how, inspected.inspection->asStored()), choose});
            if (!inspected.inspection->tensor.imageFile)
                options.back().predict = std::bind_front(predictFor, reading.image.view);
        }
    }
    return options;
}

template <class OrderOrRecipe>
auto predictionUnder(const OrderOrRecipe& reading, Index item) {
    return [reading, item](const Inspection& inspection, const Model& model, const Control& control) {
        return predictUnder(reading, inspection, item, model, control);
    };
}

std::vector<ReadingOption> orderOptions(const Inspection& inspection, Index item) {
    std::vector<ReadingOption> options;
    for (const ChannelOrder order : {ChannelOrder::Rgb, ChannelOrder::Bgr}) {
        const auto choose = [order](Document& document) {
            document.changeChoices([&](Choices& choices) { choices.order = order; });
        };
        options.push_back({qs(titleOf(order)), renditionOf(inspection, item, {.order = order}),
                           isCurrentOrder({.order = order}, inspection), choose, predictionUnder(order, item)});
    }
    return options;
}

/// An empty name removes the expected recipe.
void expectRecipe(Document& document, const std::string& name) {
    document.changeOptions([&](InspectOptions& options) {
        std::erase_if(options.expectations, [](const RulePtr& rule) { return rule->key() == RuleKey::Recipe; });
        if (!name.empty())
            options.expectations.push_back(parseRule(RuleKey::Recipe, name));
    });
}

std::vector<ReadingOption> recipeOptions(const Inspection& inspection, Index item) {
    const std::optional<Recipe>& expected = inspection.goal.recipe;
    std::vector<ReadingOption> options{{QObject::tr("I do not know"), renditionOf(inspection, item, {}), !expected,
                                        [](Document& document) { expectRecipe(document, ""); }}};
    for (const char* name : {"imagenet", "unit", "symmetric", "clip", "pixels", "caffe"}) {
        const Recipe& recipe = recipeNamed(name);
        options.push_back(
            {qs(recipeTitle(recipe)), renditionUnder(recipe, inspection, item), expected && expected->name == name,
             [name](Document& document) { expectRecipe(document, name); }, predictionUnder(recipe, item)});
    }
    return options;
}

} // namespace

void ReadingsModel::open(Document* document, Subject subject) {
    if (m_document)
        m_document->disconnect(this);
    m_document = document;
    m_subject = subject;
    m_options.clear();
    m_drawn = {};
    m_sources.clear();
    m_problem.clear();
    m_job.stop();
    m_predictionsJob.stop();
    if (document != nullptr) {
        for (const auto signal : {&Document::contentChanged, &Document::viewChanged})
            connect(document, signal, this, &ReadingsModel::refresh);
        refresh();
    }
    emit changed();
}

void ReadingsModel::refresh() {
    const auto wanted = std::pair(m_document->content().inspection, m_document->view().item);
    const bool hasColours = m_document->hasImage() && m_document->inspection()->meaning.hasColours;
    const bool hasOptions = m_subject == Subject::Order ? hasColours : m_document->hasImage();
    if (!hasOptions)
        return open(nullptr, m_subject);
    if (std::exchange(m_drawn, wanted) == wanted)
        return;
    const auto work = [content = m_document->content(), item = wanted.second,
                       subject = m_subject](const Control& control) {
        return Inspector::read(content.sources(), [&] {
            if (subject == Subject::Layout)
                return layoutOptions(content, item, control);
            return subject == Subject::Order ? orderOptions(*content.inspection, item)
                                             : recipeOptions(*content.inspection, item);
        });
    };
    m_predictionsJob.stop();
    m_job.start({}, work,
                [this, inspected = InspectedSample(m_document->content())](const std::vector<Option>& options) {
                    m_options = options;
                    m_sources = inspected.sources();
                    m_problem.clear();
                    if (inspected.model && inspected.model->runner)
                        addPredictions(inspected);
                    emit changed();
                });
}

void ReadingsModel::addPredictions(const InspectedSample& inspected) {
    const auto work = [inspected, previews = m_options](const Control& control) {
        return Inspector::read(inspected.sources(), [&] {
            std::vector<Option> options = previews;
            for (Index done = 0; Option & option : options) {
                control.checkpoint(done++, std::ssize(options));
                const Predictions one = option.predict
                                            ? option.predict(*inspected.inspection, *inspected.model, control.silent())
                                            : Predictions{};
                if (!one.problem.empty())
                    break;
                if (one.first && !one.first->classes.empty())
                    option.prediction = qs(predictionText(*one.first, one, 1));
            }
            return options;
        });
    };
    m_predictionsJob.start(tr("Running %1").arg(qs(inspected.model->name)), work,
                           [this](const std::vector<Option>& options) {
                               m_options = options;
                               emit changed();
                           });
}

bool ReadingsModel::hasPredictions() const {
    return std::ranges::any_of(m_options, [](const Option& option) { return !option.prediction.isEmpty(); });
}

QString ReadingsModel::heading() const {
    if (!m_problem.isEmpty())
        return tr("Not drawn: %1.").arg(m_problem);
    const bool hasImage = m_document && m_document->hasImage();
    const bool isVolume = hasImage && m_document->inspection()->axes().find(AxisRole::Depth) >= 0;
    if (m_subject == Subject::Layout && isVolume)
        return tr("The middle slice along each axis. Pick the axis to step along.");
    if (hasPredictions() && m_subject == Subject::Recipe)
        return tr("What a model trained on each recipe would see, and your model's prediction with that recipe.");
    if (m_subject == Subject::Layout)
        return tr("Each possible layout of these values, the most likely first. Pick the right one.");
    if (m_subject == Subject::Order)
        return tr("The image under each channel order. Pick the one that looks right.");
    return tr("What a model trained on each recipe would see. Pick your model's to check it.");
}

Tiles ReadingsModel::tiles() const {
    constexpr double kRoomForTitle = 1.9;
    constexpr double kRoomForPredictionToo = 3.2;
    const auto options = std::make_shared<const std::vector<Option>>(m_options);
    const auto draw = [options, sources = m_sources](Index tile, QSize box) {
        return Inspector::read(sources, [&] { return thumbnailOf({(*options)[tile].image}, box); });
    };
    return {std::ssize(m_options), hasPredictions() ? kRoomForPredictionToo : kRoomForTitle, draw,
            [options](Index tile) {
                return Tiles::Caption{(*options)[tile].title, (*options)[tile].prediction, Tone::Neutral, true};
            }};
}

Index ReadingsModel::current() const {
    const auto found = std::ranges::find(m_options, true, &Option::current);
    return found == m_options.end() ? -1 : found - m_options.begin();
}

void ReadingsModel::choose(Index number) const {
    // The option is copied, because choosing it may rebuild the list.
    if (m_document)
        Option(m_options[number]).choose(*m_document);
}

} // namespace ti::ui

#include "ui/pages/tensor/expectations_form.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/rules/expectations.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

#include <QFormLayout>

namespace ti::ui {

ExpectationsForm::ExpectationsForm(Context context) : m_workspace(context.workspace) {
    m_expect->setPlaceholderText("layout=NCHW recipe=imagenet");
    m_axes->setPlaceholderText("NCTHW");
    m_mean->setPlaceholderText("0.5, 0.4, 0.3");
    m_deviation->setPlaceholderText("0.2, 0.2, 0.2");
    m_target->addItems({tr("the likely one"), "display", "training", "inference"});
    m_target->setFocusPolicy(Qt::TabFocus);
    auto* form = new QFormLayout;
    for (const auto& [title, field] :
         std::initializer_list<std::pair<QString, QWidget*>>{{tr("Expect"), named("expect", m_expect)},
                                                             {tr("Axes"), named("axes", m_axes)},
                                                             {tr("Custom mean"), m_mean},
                                                             {tr("Custom std"), m_deviation},
                                                             {tr("Target"), m_target}}) {
        field->setAccessibleName(title);
        form->addRow(title, field);
    }
    form->setContentsMargins(0, 0, 0, 0);
    const QString keys = qs(listed(ruleNamesFor(UsedIn::Expectations)));
    setLayout(column({widgetWith(form), new Label(tr("You can expect %1. Enter applies what you type.").arg(keys),
                                                  TextStyle::Small, TextColour::Quiet)}));
    setFocusProxy(m_expect);
    for (QLineEdit* field : {m_expect, m_axes, m_mean, m_deviation})
        connect(field, &QLineEdit::returnPressed, this, [this] { apply(); });
    connect(m_target, &QComboBox::activated, this, [this](int index) {
        if (Document* document = m_workspace.navigation.documentOn(PageId::Tensor))
            document->changeOptions([&](InspectOptions& options) {
                options.target = index == 0 ? std::nullopt : std::optional(static_cast<Target>(index - 1));
            });
    });
    context.follow(this, [this] { refresh(); });
}

void ExpectationsForm::apply() {
    Document* document = m_workspace.navigation.documentOn(PageId::Tensor);
    if (document == nullptr)
        return;
    try {
        InspectOptions next = document->request().options;
        next.expectations.clear();
        for (const std::string& word : split(m_expect->text().replace(", ", ",").toStdString(), " ;"))
            next.expectations.push_back(parseExpectation(word));
        next.choices.axes =
            m_axes->text().isEmpty() ? std::nullopt : std::optional(Axes::parse(m_axes->text().toStdString()));
        if (next.choices.axes && next.choices.axes->rank() != document->content().tensor->rank())
            reject("give one letter for each of its {} axes", document->content().tensor->rank());
        const bool own = !m_mean->text().isEmpty() || !m_deviation->text().isEmpty();
        next.choices.recipe =
            own ? std::optional(parseScaling(m_mean->text().toStdString(), m_deviation->text().toStdString()))
                : std::nullopt;
        document->changeOptions([&](InspectOptions& options) { options = next; });
        window()->setFocus(); // Leaving the field makes single-key shortcuts work again.
    } catch (const InputError& error) {
        emit m_workspace.notifications.rejected(qs(error.what()));
    }
}

void ExpectationsForm::refresh() {
    const Document* document = m_workspace.navigation.documentOn(PageId::Tensor);
    if (document == nullptr)
        return;
    const InspectOptions& options = document->request().options;
    m_target->setCurrentIndex(options.target ? static_cast<int>(*options.target) + 1 : 0);
    if (m_expect->hasFocus() || m_axes->hasFocus() || m_mean->hasFocus() || m_deviation->hasFocus())
        return;
    QStringList words;
    for (const RulePtr& rule : options.expectations)
        words << qs(nameOf(rule->key())) + "=" + qs(rule->text()).remove(' ');
    m_expect->setText(words.join(' '));
    m_axes->setText(options.choices.axes ? qs(options.choices.axes->letters()) : "");
    m_mean->setText(options.choices.recipe ? qs(numbersText(options.choices.recipe->mean, 9)) : "");
    m_deviation->setText(options.choices.recipe ? qs(numbersText(options.choices.recipe->deviation, 9)) : "");
}

} // namespace ti::ui

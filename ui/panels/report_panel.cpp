#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/report/check_text.hpp"
#include "core/report/inspection_text.hpp"
#include "core/rules/expectations.hpp"
#include "ui/panels/shared.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QToolButton>

namespace ti::ui {
namespace {

Tone toneOf(const Inspection& inspection) {
    if (inspection.isWrong())
        return Tone::Fault;
    return inspection.outcome() == ReportOutcome::Suspect ? Tone::Risk : Tone::Good;
}

Tone toneOf(const Finding& finding) {
    if (finding.isFault())
        return Tone::Fault;
    return finding.isRaised() ? Tone::Risk : Tone::Neutral;
}

class ReportPanel : public QWidget {
public:
    explicit ReportPanel(Context context)
        : m_workspace(context.workspace), m_action(new ActionBox(context)),
          m_adjust(button(context.commands[Command::AdjustDump], tr("Adjust..."))) {
        m_verdict->heading()->setObjectName("verdict");
        m_verdict->heading()->setFont(std::unique_ptr<QLabel>(label({}, Type::Headline))->font());
        m_notice->heading()->setObjectName("notice");
        m_notice->side()->addWidget(m_adjust);
        m_expect->setObjectName("expect");
        m_expect->setPlaceholderText("layout=NCHW recipe=imagenet");
        m_expect->setToolTip(tr("Keys: %1. Enter applies them.").arg(qs(joined(ruleNamesFor(UsedIn::Expectations)))));
        m_mean->setPlaceholderText("0.5,0.4,0.3");
        m_deviation->setPlaceholderText("0.2,0.2,0.2");
        auto* form = new QFormLayout;
        form->addRow(tr("Expect"), m_expect);
        form->addRow(tr("Own mean, std"), row({m_mean, m_deviation}));
        form->addRow(tr("Target"), m_target);
        auto* body = new QVBoxLayout;
        body->setContentsMargins(0, 0, 4, 0);
        body->addWidget(m_block);
        body->addLayout(m_cards);
        body->addWidget(m_remarks);
        body->addLayout(form);
        body->addStretch();
        m_scroll = scrolling(body);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_notice);
        layout->addWidget(m_verdict);
        layout->addWidget(m_scroll, 1);
        layout->addWidget(m_action);

        for (QLineEdit* field : {m_expect, m_mean, m_deviation})
            connect(field, &QLineEdit::returnPressed, this, [this] { applyForm(); });
        connect(m_target, &QComboBox::activated, this, [this](int index) {
            if (document() != nullptr)
                document()->changeOptions([&](InspectOptions& options) {
                    options.target = index == 0 ? std::nullopt : std::optional(static_cast<Target>(index - 1));
                });
        });
        context.commands.on(Command::NextTarget, this, [this] { advance(m_target); });
        context.commands.on(Command::NextFinding, this, [this] {
            if (document() != nullptr && document()->content().complete && !document()->inspection()->findings.empty())
                goTo(document()->inspection()->findings[m_visited++ % document()->inspection()->findings.size()]);
        });
        context.commands.on(Command::Expectations, this, [this] {
            m_scroll->ensureWidgetVisible(m_target);
            m_expect->setFocus();
        });
        follow(m_workspace, this, false, [this] { refresh(); });
    }

private:
    [[nodiscard]] Document* document() const { return shownOn(m_workspace, Workspace::Page::Tensor); }

    void applyForm() {
        if (document() == nullptr)
            return;
        try {
            InspectOptions next = document()->request().options;
            next.expectations.clear();
            for (const std::string& word : split(m_expect->text().replace(", ", ",").toStdString(), " ;"))
                next.expectations.push_back(parseExpectation(word));
            const bool own = !m_mean->text().isEmpty() || !m_deviation->text().isEmpty();
            next.choices.recipe =
                own ? std::optional(parseScaling(m_mean->text().toStdString(), m_deviation->text().toStdString()))
                    : std::nullopt;
            document()->changeOptions([&](InspectOptions& options) { options = next; });
            setFocus(); // So that single keys work again.
        } catch (const InputError& error) {
            emit m_workspace.rejected(qs(error.what()));
        }
    }

    /// Each click moves on to the finding's next item.
    void goTo(const Finding& finding) const {
        if (document() == nullptr)
            return;
        document()->changeView([&](ViewState& view) {
            const auto next = std::ranges::upper_bound(finding.items, view.item);
            if (!finding.items.empty())
                view.item = next == finding.items.end() || !std::ranges::binary_search(finding.items, view.item)
                                ? finding.items.front()
                                : *next;
            const bool inFirst = finding.items.empty() || view.item == finding.items.front();
            view.highlight = finding.region && inFirst ? finding.region
                             : finding.items.empty()   ? std::nullopt
                                                       : std::optional(document()->inspection()->view.bounds());
            view.beforeAndAfter = finding.undone && finding.isFault();
            view.contactSheet = false;
        });
    }

    void refreshNotice(const Document* shown) {
        const bool stale = shown != nullptr && !shown->staleness().isEmpty();
        const bool dump = shown != nullptr && shown->content().source->isDump();
        m_notice->setVisible(stale || dump);
        m_adjust->setVisible(dump);
        if (stale)
            m_notice->set(Tone::Risk, tr("Stale: this is the last good version."), shown->staleness());
        else if (dump)
            m_notice->set(
                shown->content().tensor->guessed ? Tone::Risk : Tone::Neutral,
                (shown->content().tensor->guessed ? tr("No header: %1 is a guess.") : tr("No header: read as %1."))
                    .arg(qs(shown->content().source->dumpReadings()[0].description())));
    }

    void refreshForm(const InspectOptions& options) {
        m_target->setCurrentIndex(options.target ? static_cast<int>(*options.target) + 1 : 0);
        if (m_expect->hasFocus() || m_mean->hasFocus() || m_deviation->hasFocus())
            return;
        QStringList words;
        for (const RulePtr& rule : options.expectations)
            words << qs(nameOf(rule->key())) + "=" + qs(rule->text()).remove(' ');
        m_expect->setText(words.join(' '));
        m_mean->setText(options.choices.recipe ? qs(numbersText(options.choices.recipe->mean, 9)) : "");
        m_deviation->setText(options.choices.recipe ? qs(numbersText(options.choices.recipe->deviation, 9)) : "");
    }

    void refresh() {
        const Document* shown = document();
        refreshNotice(shown);
        clear(m_cards);
        m_visited = 0;
        const bool complete = shown != nullptr && shown->content().complete;
        m_scroll->widget()->setVisible(complete);
        m_action->show(complete ? &shown->inspection()->action : nullptr);
        if (!complete) {
            const bool cancelled = shown != nullptr && !shown->busy();
            m_verdict->set(Tone::Neutral, cancelled ? tr("The scan was cancelled.") : tr("Scanning every element..."),
                           cancelled ? tr("Press F5 to run it again.")
                                     : tr("The picture is provisional until the exact figures are in."));
            return;
        }
        const Inspection& it = *shown->inspection();
        m_verdict->set(toneOf(it), qs(verdictText(it)), it.isWrong() ? QString() : qs(uncheckedText(it)));
        m_block->setText(qs(blockText(it)).trimmed());
        for (const Mismatch& mismatch : it.mismatches)
            m_cards->addWidget(new Card(Tone::Fault, tr("Mismatch"), qs(mismatchText(mismatch))));
        for (const Finding& finding : it.findings) {
            const std::string items = itemsText(finding, it);
            auto* card = new Card(toneOf(finding),
                                  qs(capitalized(std::string(nameOf(finding.severity))) + ": " +
                                     std::string(nameOf(finding.id)) + (items.empty() ? "" : ", " + items)),
                                  qs(finding.message()), [this, finding] { goTo(finding); });
            card->setObjectName(qs(nameOf(finding.id)));
            card->setToolTip("<p>" + qs(finding.fix.text).toHtmlEscaped() + "</p>");
            m_cards->addWidget(card);
        }
        QStringList remarks;
        for (const auto& [name, text] : remarksOf(it))
            remarks << qs(capitalized(name) + ": " + text);
        m_remarks->setText(remarks.join('\n'));
        refreshForm(shown->request().options);
    }

    Workspace& m_workspace;
    ActionBox* m_action;
    QWidget* m_adjust;
    Card* m_notice = new Card(Tone::Risk, {}, {});
    Card* m_verdict = new Card(Tone::Neutral, {}, {});
    QLabel* m_block = label({}, Type::Code, "block");
    QVBoxLayout* m_cards = new QVBoxLayout;
    QLabel* m_remarks = label({}, Type::Body, "remarks");
    QLineEdit* m_expect = new QLineEdit;
    QLineEdit* m_mean = new QLineEdit;
    QLineEdit* m_deviation = new QLineEdit;
    QComboBox* m_target =
        choice({tr("The likely one"), "display", "training", "inference"}, tr("What the tensor is for (T)"), "target");
    QScrollArea* m_scroll = nullptr;
    std::size_t m_visited = 0;
};

} // namespace

QWidget* makeReportPanel(Context context) {
    return new ReportPanel(context);
}

} // namespace ti::ui

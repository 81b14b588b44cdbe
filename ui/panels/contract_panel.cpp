#include "core/base/text.hpp"
#include "ui/panels/shared.hpp"

#include <QFileInfo>
#include <QScrollArea>
#include <QToolButton>

namespace ti::ui {
namespace {

class ContractPanel : public QWidget {
public:
    explicit ContractPanel(Context context) : m_workspace(context.workspace) {
        const Commands& commands = context.commands;
        m_status->heading()->setObjectName("contractStatus");
        auto* body = new QVBoxLayout;
        body->setContentsMargins(0, 0, 4, 0);
        body->addLayout(m_rows);
        body->addWidget(m_notes);
        body->addStretch();
        m_rows->setSpacing(3);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_status);
        layout->addWidget(scrolling(body), 1);
        layout->addLayout(
            row({button(commands[Command::LearnContract], tr("Create...")),
                 button(commands[Command::OpenContract], tr("Open...")),
                 button(commands[Command::Preset], tr("Preset...")), nullptr, button(commands[Command::EditContract]),
                 button(commands[Command::SaveContract], tr("Save..."))}));
        connect(&m_workspace, &Workspace::contractChanged, this, [this] { refresh(); });
        follow(m_workspace, this, false, [this] { refresh(); });
    }

private:
    /// The entry may first have to be loaded, so the place is worked out once it is in.
    void goTo(const RuleResult& rule) {
        Document* document = m_workspace.current();
        if (document == nullptr || !rule.rule)
            return;
        const auto point = [document, index = rule.index] {
            const Inspection& it = *document->inspection();
            if (!index || std::ssize(*index) != it.tensor.rank())
                return;
            const Position at = positionOf(*index, it.tensor.shape, it.axes());
            document->changeView([&](ViewState& view) {
                view.item = at.item;
                view.highlight = Rect{at.column, at.row, 1, 1};
                view.contactSheet = view.beforeAndAfter = false;
                if (showsPlanes(it))
                    view.preview.channel = at.channel;
            });
        };
        if (document->content().entry->name == rule.entry)
            return point();
        connect(document, &Document::contentChanged, this, point, Qt::SingleShotConnection);
        document->selectEntry(rule.entry);
    }

    void refresh() {
        clear(m_rows);
        const auto& contract = m_workspace.contract();
        const Document* document = shownOn(m_workspace, Workspace::Page::Tensor);
        m_notes->setText(contract ? qs(joined(contract->notes, "\n")) : "");
        if (!contract || document == nullptr || !document->content().check) {
            m_status->set(Tone::Neutral, contract ? tr("Checking...") : tr("No contract is in use."),
                          contract ? ""
                                   : tr("A contract keeps a found bug from coming back. Drop one here, or a Hugging "
                                        "Face or timm config, or create one from a good tensor."));
            return;
        }
        const CheckResult result = document->content().check.value_or(CheckResult{});
        const bool passes = result.status() == CheckResult::Status::Pass;
        m_status->set(passes ? Tone::Good : Tone::Fault,
                      (passes ? tr("Meets %1") : tr("Fails %1")).arg(QFileInfo(m_workspace.contractName()).fileName()),
                      result.reason.empty() ? tr("%1 pass, %2 fail, %3 cannot be checked.")
                                                  .arg(result.count(Outcome::Pass))
                                                  .arg(result.count(Outcome::Fail))
                                                  .arg(result.count(Outcome::Unchecked))
                                            : qs(result.reason));
        for (const Outcome outcome : {Outcome::Fail, Outcome::Unchecked, Outcome::Pass}) {
            for (const RuleResult& rule : result.rules) {
                if (rule.outcome != outcome)
                    continue;
                const std::string what = rule.tensor + " " + rule.key;
                Card* card =
                    outcome == Outcome::Pass ? new Card(Tone::Good, {}, qs("Pass: " + what + ", " + rule.expected))
                    : outcome == Outcome::Fail
                        ? new Card(Tone::Fault, qs("Fail: " + what), qs(rule.text() + " " + capitalized(rule.note)),
                                   [this, rule] { goTo(rule); })
                        : new Card(Tone::Neutral, {}, qs("Cannot be checked: " + what + ", as " + rule.note));
                card->setObjectName(qs(what));
                m_rows->addWidget(card);
            }
        }
    }

    Workspace& m_workspace;
    Card* m_status = new Card(Tone::Neutral, {}, {});
    QVBoxLayout* m_rows = new QVBoxLayout;
    QLabel* m_notes = label({}, Type::Quiet);
};

} // namespace

QWidget* makeContractPanel(Context context) {
    return new ContractPanel(context);
}

} // namespace ti::ui

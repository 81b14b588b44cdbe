#include "tests/support/fixtures.hpp"
#include "ui/dialogs/contract/draft_model.hpp"
#include "ui/jobs/job_tracker.hpp"
#include "ui/pages/audit/audit_model.hpp"
#include "ui/pages/compare/plots_model.hpp"
#include "ui/pages/tensor/model/histogram_model.hpp"
#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/pages/verdict/verdict_model.hpp"
#include "ui/state/live/live_inbox.hpp"
#include "ui/state/live/live_server.hpp"
#include "ui/state/opening.hpp"

#include <QTest>

using namespace ti;
using namespace ti::test;
using namespace ti::ui;

/// The view models, in a program that can make no widget.
class ModelsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    static void settle() {
        constexpr int kPatienceMs = 60'000;
        QVERIFY(QTest::qWaitFor([] { return JobTracker::instance().idle(); }, kPatienceMs));
    }

    void open(Workspace& workspace, const QStringList& names) const {
        QStringList paths;
        for (const QString& name : names)
            paths << m_fixtures / name;
        openPaths(workspace, paths);
        settle();
    }

private slots:
    void initTestCase() { m_fixtures.call("make_inputs"); }
    static void cleanup() { JobTracker::instance().shutDown(); }

    void aBatchOpensOnItsProblemAndStepsInSortedOrder() {
        Workspace workspace;
        const TensorModel model(workspace);
        open(workspace, {"faulty.npy"});
        QCOMPARE(model.snapshot()->view.arrangement, Arrangement::Grid);
        QCOMPARE(model.snapshot()->view.item, 3);
        model.sortBy(SortKey::Outcome);
        settle();
        model.step(1);
        settle();
        QCOMPARE(model.snapshot()->view.item, 0); // The two bad items come first.
        model.pick(0, true);
        settle();
        QCOMPARE(model.snapshot()->view.item, 2);
        QVERIFY(model.snapshot()->isBeforeAndAfter());
    }

    void aViewThatTheUserChoseOutlastsAReload() {
        Workspace workspace;
        const TensorModel model(workspace);
        open(workspace, {"faulty.npy"});
        model.pick(1, true);
        workspace.navigation.current()->reload();
        settle();
        QCOMPARE(model.snapshot()->view.arrangement, Arrangement::One);
        QCOMPARE(model.snapshot()->view.item, 1);
    }

    void theHistogramFollowsTheMapInView() {
        Workspace workspace;
        const TensorModel tensor(workspace);
        const HistogramModel histogram(workspace);
        open(workspace, {"features.npy"});
        QCOMPARE(histogram.lanes().front().moments.count, 128 * 48 * 48);
        tensor.pick(9, true);
        settle();
        QCOMPARE_LT(std::abs(histogram.lanes().front().moments.mean - m_fixtures.call("feature_means")[9].toDouble()),
                    1e-9);
    }

    void theVerdictLeadsWithTheWorstFinding() {
        Workspace workspace;
        open(workspace, {"faulty.npy"});
        const VerdictModel verdict = VerdictModel::of(workspace.navigation.current(), {});
        QCOMPARE(verdict.tone, Tone::Fault);
        QCOMPARE(verdict.worst->name, "non-finite");
        QCOMPARE(verdict.problems.front().name, "scaled-twice");
        verdict.problems.front().show(*workspace.navigation.current());
        QCOMPARE(workspace.navigation.current()->view().item, 2);
    }

    void undoingCausesReducesTheDifference() {
        Workspace workspace;
        CompareModel model(workspace);
        open(workspace, {"one.npy", "suspect.npy"});
        QCOMPARE(model.steps().size(), 4); // The layout, a flip, the channel order and the recipe.
        QCOMPARE(model.steps().back().left, "nothing left");
        const double atFirst = model.difference()->scale().second;
        model.undoAllOrNone();
        settle();
        const double atLast = model.difference()->scale().second;
        QCOMPARE_LT(atLast, atFirst / 10);
        model.setGain(4);
        QCOMPARE(model.difference()->scale().second, atLast / 4);
    }

    void anAuditRunsAgainForAnotherContract() {
        Workspace workspace;
        const AuditModel model(workspace);
        open(workspace, {"folder"});
        QCOMPARE(model.tiles().caption(0).name, "6.npy");
        QCOMPARE(model.audit()->outcome(), Outcome::Suspect);
        open(workspace, {"half.json"});
        QCOMPARE(model.count(), 8); // Only 6.npy is in float16.
        QCOMPARE(model.audit()->outcome(), Outcome::Fault);
    }

    void aDraftShowsEachRulesResult() {
        Workspace workspace;
        open(workspace, {"one.npy", "half.json"});
        DraftModel draft(*workspace.contract.get(), workspace.navigation.current()->content().sample,
                         ChannelOrder::Unknown);
        settle();
        QCOMPARE(draft.resultOf(0, RuleKey::Sizes).tone, Tone::Good);
        QCOMPARE(draft.resultOf(0, RuleKey::DType).tone, Tone::Fault);
        draft.setText(0, RuleKey::DType, "float33");
        QVERIFY(!draft.contract());
        QVERIFY(draft.resultOf(0, RuleKey::DType).text.contains("float33"));
        draft.setText(0, RuleKey::DType, "");
        settle();
        QCOMPARE(draft.summary().tone, Tone::Good);
    }

    static void waitingTensorsAreDroppedIfTheWindowWouldNotKeepThem() {
        LiveInbox inbox;
        inbox.put({{"named"}, {Buffer(1)}});
        inbox.put({{"named"}, {Buffer(2)}});
        for (int number = 0; number < 40; ++number)
            inbox.put({{QString::number(number)}, {Buffer(1)}, true});
        std::vector<LiveMessage> kept;
        while (std::optional<LiveMessage> message = inbox.take())
            kept.push_back(std::move(*message));
        QCOMPARE(kept.size(), 1 + 32);
        QCOMPARE(kept[0].names[0], "named");
        QCOMPARE(kept[0].payloads[0].size(), 2);
        QCOMPARE(kept[1].names[0], "8");
        QCOMPARE(kept.back().names[0], "39");
    }

    void aTensorFromADebuggerGetsItsFixInCpp() {
        Workspace workspace;
        const Bytes bytes = Bytes::owning(m_fixtures.read("boxes.npy").toStdString());
        const Document& fromCpp = workspace.documents.openBytes({.name = "frame", .bytes = bytes, .isFromCpp = true});
        QCOMPARE(workspace.codeLanguage.of(&fromCpp), ti::Dialect::OpenCv);
        QCOMPARE(workspace.codeLanguage.of(&workspace.documents.openBytes({.name = "x", .bytes = bytes})),
                 ti::Dialect::NumPy);
    }

    void onlyTheLatestUnnamedTensorsStayOpen() {
        Workspace workspace;
        const Bytes bytes = Bytes::owning(m_fixtures.read("boxes.npy").toStdString());
        workspace.documents.openBytes({.name = "named", .bytes = bytes});
        for (int number = 0; number < 70; ++number) {
            // A second run begins after 50.
            workspace.documents.openBytes(
                {.name = QString("tensor %1").arg(number % 50), .bytes = bytes, .isUnnamed = true});
            closeOldUnnamedTensors(workspace);
        }
        settle();
        QCOMPARE(workspace.documents.all().size(), 1 + 32);
        QCOMPARE(workspace.documents.all()[0]->origin().name, "named");
        QCOMPARE(workspace.documents.all()[1]->origin().name, "tensor 38");
    }
};

QTEST_GUILESS_MAIN(ModelsTest)
#include "models_test.moc"

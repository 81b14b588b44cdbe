#include "core/verdict/resolve.hpp"

#include <QTest>

using namespace ti;
using enum FindingId;

namespace {

/// Its fix is named after it, so that the chosen action shows which finding it came from.
Finding found(FindingId id, FindingBasis basis = FindingBasis::Fact) {
    return {.id = id, .basis = basis, .fix = {std::string(nameOf(id))}};
}

Finding brokenRule(FindingId id, EvidenceSource source) {
    Finding finding = found(id);
    finding.mismatch.emplace();
    finding.source = source;
    return finding;
}

Finding atStep(Index step, Finding finding, EvidenceSource source = EvidenceSource::Tensor) {
    finding.step = finding.noticedAt = step;
    finding.source = source;
    return finding;
}

/// Even steps are one image's path through a trace, and odd steps another's.
Verdict resolved(std::vector<Finding> findings, IgnoredIds ignored = {}) {
    Verdict verdict{.findings = std::move(findings), .ignoredIds = std::move(ignored)};
    verdict.coverage.pass(Check::Values);
    resolve(verdict,
            {.usualAction = [] { return Action{"usual"}; },
             .leadsTo = [](Index earlier, Index later) { return earlier <= later && earlier % 2 == later % 2; }});
    return verdict;
}

QString idsOf(const Verdict& verdict) {
    QStringList ids;
    for (const Finding& finding : verdict.findings)
        ids << QString::fromUtf8(nameOf(finding.id));
    return ids.join(' ');
}

} // namespace

class ResolveTest : public QObject {
    Q_OBJECT

private slots:
    void aFaultNeedsProof() {
        QVERIFY(found(ScaledTwice, FindingBasis::Verified).isFault());
        QVERIFY(!found(DuplicateItems, FindingBasis::Fact).isFault());
        Finding inferred = found(ModelScaling, FindingBasis::Inferred);
        QVERIFY(!inferred.isFault());
        inferred.confidence = 0.89;
        QVERIFY(!inferred.isFault());
        inferred.confidence = 0.9;
        QVERIFY(inferred.isFault());
    }

    void faultsComeBeforeMismatchesSuspicionsAndRoutineRisks() {
        const std::vector all{found(Padding), found(BlankItem), brokenRule(RuleMismatch, EvidenceSource::Contract),
                              found(InvertedBoxes)};
        QCOMPARE(idsOf(resolved(all)), "inverted-boxes rule-mismatch blank-item padding");
        const auto check = [&](const IgnoredIds& ignored, Outcome outcome, const char* action) {
            QCOMPARE(resolved(all, ignored).outcome(), outcome);
            QCOMPARE(resolved(all, ignored).action.text.c_str(), action);
            QCOMPARE(resolved(all, ignored).findings.size(), all.size());
        };
        check({}, Outcome::Fault, "inverted-boxes");
        check({InvertedBoxes}, Outcome::Fault, "rule-mismatch");
        check({InvertedBoxes, RuleMismatch}, Outcome::Suspect, "blank-item");
        check({InvertedBoxes, RuleMismatch, BlankItem}, Outcome::Clear, "usual");
    }

    void anOpenQuestionYieldsOnlyToAFault() {
        Finding question = found(LayoutAmbiguous);
        question.isOpenQuestion = true;
        QCOMPARE(resolved({question, brokenRule(RuleMismatch, EvidenceSource::Expectation)}).action.text.c_str(),
                 "layout-ambiguous");
        QCOMPARE(resolved({question, found(NonFinite)}).action.text.c_str(), "non-finite");
    }

    void withNothingCheckedTheOutcomeIsUnknown() {
        QCOMPARE(Verdict().outcome(), Outcome::Unknown);
        QVERIFY(!isOk(Outcome::Unknown));
    }

    void aCauseHidesItsSymptomsInTheSameTensor() {
        QCOMPARE(idsOf(resolved({found(OddScale), found(WrappedValues)})), "wrapped-values");
        QCOMPARE(idsOf(resolved({found(OddScale), found(NonFinite)})), "non-finite odd-scale");
        QCOMPARE(idsOf(resolved({found(LooksBgr), brokenRule(ModelOrder, EvidenceSource::Model)})), "model-order");
        Finding elsewhere = found(WrappedValues);
        elsewhere.tensor = "other";
        QCOMPARE(idsOf(resolved({found(OddScale), elsewhere})), "wrapped-values odd-scale");
    }

    void anIgnoredCauseHidesItsSymptomsButNotTheModel() {
        const std::vector all{found(ScaledTwice), found(OddScale), brokenRule(ModelScaling, EvidenceSource::Model)};
        QCOMPARE(idsOf(resolved(all)), "scaled-twice");
        QCOMPARE(idsOf(resolved(all, {ScaledTwice})), "model-scaling scaled-twice");
    }

    void anIgnoredCauseHidesNoOtherFault() {
        const std::vector all{atStep(0, found(Clipped), EvidenceSource::Step), atStep(2, found(NonFinite))};
        QCOMPARE(idsOf(resolved(all, {Clipped})), "non-finite clipped");
    }

    void aStepHidesLaterSymptomsOnItsOwnPathOnly() {
        const Finding cause = atStep(0, found(ScrambledAxes), EvidenceSource::Step);
        QCOMPARE(idsOf(resolved({cause, atStep(2, found(Streaked))})), "scrambled-axes");
        QCOMPARE(idsOf(resolved({cause, atStep(3, found(Streaked))})), "scrambled-axes streaked");
        // A second mistake is no symptom.
        QCOMPARE(idsOf(resolved({cause, atStep(2, found(ScaledTwice))})), "scrambled-axes scaled-twice");
        QCOMPARE(idsOf(resolved({cause, atStep(2, found(WrappedValues), EvidenceSource::Step)})),
                 "scrambled-axes wrapped-values");
    }

    void theEarliestFaultLeadsATrace() {
        const Verdict verdict =
            resolved({atStep(0, found(SidesExchanged)), atStep(1, found(SecondSwap)), atStep(4, found(NonFinite))});
        QCOMPARE(idsOf(verdict), "second-swap non-finite sides-exchanged");
    }

    void aLaterCheckSettlesWhatWasLeftOpen() {
        Coverage coverage;
        coverage.skip(Check::Order, "not stated");
        coverage.skip(Check::Model, "none given");
        coverage.pass(Check::Order, EvidenceSource::Contract);
        QVERIFY(!coverage.isUnchecked(Check::Order));
        QVERIFY(coverage.isUnchecked(Check::Model));
    }
};

QTEST_GUILESS_MAIN(ResolveTest)
#include "resolve_test.moc"

<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="AutoQA" tests="16" failures="7" errors="3" skipped="1" time="4.200">
  <testsuite name="AutoQA" tests="16" failures="7" errors="3" skipped="1" time="4.200" timestamp="2027-01-04T06:00:00Z">
    <testcase name="sign_in" classname="A.auth" file="tests/autoqa/A/auth/sign_in_spec_test.go" time="0.900">
      <system-out>pass: 1. Go to /login&#xA;pass: 2. Get into the account&#xA;pass: 3. Verify the dashboard appears&#xA;skipped: 4. Note: the banner is new</system-out>
    </testcase>
    <testcase name="rename_van" classname="B.general" time="0.200">
      <error message="2 buttons are named &#34;Edit&#34;" type="blocked">Step 2: Click Edit&#xA;2 buttons are named &#34;Edit&#34;&#xA;Try: Click Edit in the &#34;Van 7&#34; row&#xA;Try: Click Edit in the &#34;Van 9&#34; row</error>
      <system-out>pass: 1. Open part 1 of the order&#xA;blocked: 2. Click Edit</system-out>
    </testcase>
    <testcase name="pay_by_card" classname="A.orders" file="tests/autoqa/A/orders/pay_by_card_spec_test.go" time="2.400">
      <failure message="the text &#34;Order placed&#34; is not on the page" type="fail">Step 2: Click Pay and verify &#34;Order placed&#34; is shown&#xA;the text &#34;Order placed&#34; is not on the page&#xA;Expected: &#34;Order placed&#34;&#xA;Seen: &#34;Payment of $42.00 was declined&#34;&#xA;Page: https://staging.example.com/checkout&#xA;The app changed: every action worked, and a check is false&#xA;Retried: none of its 2 tries passed&#xA;Console: step 2: exception: TypeError: order is undefined&#xA;Request: step 2: POST https://staging.example.com/api/pay → 502&#xA;Reproduce: autoqa test tests/autoqa/A/orders/pay_by_card_spec_test.go --url https://staging.example.com</failure>
      <system-out>pass: 1. Check that the basket has 2 items&#xA;fail: 2. Click Pay and verify &#34;Order placed&#34; is shown&#xA;skipped: 3. Open the receipt&#xA;pass: 4. Empty the basket&#xA;The app changed: every action worked, and a check is false&#xA;Retried: none of its 2 tries passed</system-out>
    </testcase>
    <testcase name="pay_by_voucher" classname="A.orders" file="tests/autoqa/A/orders/pay_by_voucher_spec_test.go" time="2.400">
      <failure message="the text &#34;Order placed&#34; is not on the page" type="fail">Step 2: Click Pay and verify &#34;Order placed&#34; is shown&#xA;the text &#34;Order placed&#34; is not on the page&#xA;Expected: &#34;Order placed&#34;&#xA;Seen: &#34;Payment of $42.00 was declined&#34;&#xA;Page: https://staging.example.com/checkout&#xA;The app changed: every action worked, and a check is false&#xA;Retried: none of its 2 tries passed&#xA;Console: step 2: exception: TypeError: order is undefined&#xA;Request: step 2: POST https://staging.example.com/api/pay → 502&#xA;Reproduce: autoqa test tests/autoqa/A/orders/pay_by_voucher_spec_test.go --url https://staging.example.com</failure>
      <system-out>pass: 1. Check that the basket has 2 items&#xA;fail: 2. Click Pay and verify &#34;Order placed&#34; is shown&#xA;skipped: 3. Open the receipt&#xA;pass: 4. Empty the basket&#xA;The app changed: every action worked, and a check is false&#xA;Retried: none of its 2 tries passed</system-out>
    </testcase>
    <testcase name="home_looks" classname="B.general" time="0.100">
      <failure message="3.1% of the pixels differ" type="fail">Step 1: The page looks the same as before&#xA;3.1% of the pixels differ</failure>
      <system-out>fail: 1. The page looks the same as before</system-out>
    </testcase>
    <testcase name="export_csv" classname="B.general" time="0.100">
      <skipped message="in quarantine: the export service is being replaced (until 2027-02-01)">Step 1: Open part 1 of the order&#xA;no button fits in export_csv&#xA;In quarantine, so it does not gate: the export service is being replaced (until 2027-02-01)</skipped>
      <system-out>fail: 1. Open part 1 of the order&#xA;In quarantine, so it does not gate: the export service is being replaced (until 2027-02-01)</system-out>
    </testcase>
    <testcase name="search" classname="B.general" time="0.200">
      <system-out>pass: 1. Open part 1 of the order&#xA;pass: 2. Open part 2 of the order&#xA;Flaky: it passed only on try 2&#xA;Note: this flow checks nothing&#xA;Step 1 was repaired: link &#34;Find&#34; → button &#34;Find&#34;&#xA;Step 2: only this page of the list was seen</system-out>
    </testcase>
    <testcase name="invite" classname="B.general" file="tests/autoqa/B/general/invite_spec_test.go" time="0.100">
      <system-out>pass: 1. Open part 1 of the order&#xA;Spec proposed: the stored spec has a person&#39;s edits, so the new one was not written over it&#xA;Spec moved: it was at tests/autoqa/C/general/invite_spec_test.go&#xA;No longer checked: the text &#34;Invitation sent&#34; is shown</system-out>
    </testcase>
    <testcase name="sign_up" classname="B.general" time="0.100">
      <system-out>pass: 1. Open part 1 of the order&#xA;No spec was kept: the flow did not pass a second time</system-out>
    </testcase>
    <testcase name="filter" classname="B.general" time="0.200">
      <system-out>pass: 1. Open part 1 of the order&#xA;pass: 2. Open part 2 of the order&#xA;Fixed: it passes here, and not on the comparison site</system-out>
    </testcase>
    <testcase name="sort" classname="B.general" time="0.200">
      <failure message="no button fits in sort" type="fail">Step 2: Open part 2 of the order&#xA;no button fits in sort&#xA;Regressed: it passes on the comparison site, and not here</failure>
      <system-out>pass: 1. Open part 1 of the order&#xA;fail: 2. Open part 2 of the order&#xA;Regressed: it passes on the comparison site, and not here</system-out>
    </testcase>
    <testcase name="reports" classname="C.admin" time="0.000">
      <error message="the browser crashed" type="error">the browser crashed</error>
    </testcase>
    <testcase name="The page scrolls sideways on a phone" classname="finding.layout" time="0.000">
      <failure message="low severity, layout, 90% confidence">https://staging.example.com/help&#xA;seen on two visits</failure>
    </testcase>
    <testcase name="The session cookie lacks HttpOnly" classname="finding.security" time="0.000">
      <failure message="medium severity, security, 90% confidence">https://staging.example.com/help&#xA;seen on two visits</failure>
    </testcase>
    <testcase name="The link &#34;Pricing&#34; leads to a page that answers 404" classname="finding.broken-link" time="0.000">
      <failure message="high severity, broken-link, 90% confidence">https://staging.example.com/help&#xA;https://staging.example.com/about&#xA;seen on two visits</failure>
    </testcase>
    <testcase name="run" classname="autoqa" time="0.000">
      <error message="the job was cancelled" type="fail"></error>
    </testcase>
  </testsuite>
</testsuites>

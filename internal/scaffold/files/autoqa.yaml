# AutoQA's settings. Flags, action inputs and the environment win over them.
# Secrets never go here: the test account is STAGING_EMAIL and STAGING_PASSWORD.

# url: https://staging.example.com

# Pages that steps can name, as in "Go to the billing page".
# pages:
#   billing: /settings/billing

# Regions to keep out of screenshots, snapshots and prompts.
# mask:
#   - .customer-name

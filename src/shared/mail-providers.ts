export const isGmail = (host: string): boolean => /^smtp\.(gmail|googlemail)\.com$/i.test(host.trim());

/** Not smtp.office365.com, where a company's administrator may still allow passwords. */
export const isOutlookCom = (host: string): boolean => /(^|\.)(outlook|hotmail|live)\.com$/i.test(host.trim());

export const GMAIL_ADVICE =
  'Gmail needs an app password, not your usual one. Turn on 2-Step Verification, then make one at myaccount.google.com/apppasswords.';

export const OUTLOOK_ADVICE =
  'Outlook.com and Hotmail refuse passwords, app passwords too, so send from another provider. They can still receive the alerts.';

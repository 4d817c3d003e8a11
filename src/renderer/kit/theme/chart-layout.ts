import { type PALETTE, theme } from './theme';

/** The `layout` option that every chart starts from. */
export const chartLayout = (colours: (typeof PALETTE)['dark']) => ({
  background: { color: 'transparent' },
  textColor: colours.muted,
  fontSize: 11,
  fontFamily: theme.fontFamily,
  attributionLogo: false,
  panes: { separatorColor: colours.line },
});

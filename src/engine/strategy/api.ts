// The strategy API is declared once, in the file that strategies are compiled against.
export type * as Api from '../../../resources/strategies/countersign.d.ts';

import { VOCABULARY as APUS_VOCABULARY } from "../../engine/widgets/tags.ts";
import { type Additions, ludicVocabulary } from "../../host/vocabulary.ts";
import type { Vocabulary } from "../../layout/index.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { dialectNamed } from "../../protocol/preview/dialect.ts";

/** The names that mean something in one engine's templates, in any dialect. The engines pass over all others. */
export interface Language {
  readonly vocabulary: Vocabulary;
  /** Besides the style properties, which are attributes too. */
  readonly attributes: ReadonlySet<string>;
  /** Each is handled by the attribute `on-NAME`. */
  readonly events: ReadonlySet<string>;
  readonly inputTypes: ReadonlySet<string>;
  /** Whether an id is a name in the whole app, whatever its letter case, rather than in one template. */
  readonly idsAreGlobal: boolean;
  /** The tags that give way to a component of the same name. */
  readonly yieldingTags?: readonly string[];
}

const names = (...lists: string[]): ReadonlySet<string> => new Set(lists.join(" ").split(" "));

const COMMON_ATTRIBUTES = "id class style hidden disabled enabled tabindex title src";
const CONTROL_ATTRIBUTES = "type value checked min max step maxlength placeholder";
const COMMON_EVENTS = "click press change submit mount unmount";

export const ludicWith = (dialect: DialectName, additions?: Additions): Language => ({
  vocabulary: ludicVocabulary(dialectNamed(dialect), additions),
  attributes: names(
    COMMON_ATTRIBUTES,
    CONTROL_ATTRIBUTES,
    "autofocus sound translate scroll-top popover anchor placement within role aria-controls aria-selected",
    "label note decimals format unit shown clear-on-submit",
  ),
  events: names(COMMON_EVENTS, "down up hold close scroll pointerdown pointermove pointerup drag wheel"),
  inputTypes: names("text number key range checkbox radio"),
  idsAreGlobal: false,
});

export const APUS: Language = {
  vocabulary: APUS_VOCABULARY,
  attributes: names(
    COMMON_ATTRIBUTES,
    CONTROL_ATTRIBUTES,
    "caption engine-class disabled-title hint-delay hint-duration hotkey clip-children parent-clip signals anchors",
    "pending completion select-on-focus takes-enter page vertical horizontal auto-hide item-height selected bar-id bar-width scroll-top",
    "shortcut mark close-delay keyboard action resizable resize-zone resize-min resize-max resizes",
  ),
  events: names(COMMON_EVENTS),
  inputTypes: names("text password range checkbox radio"),
  idsAreGlobal: true,
  yieldingTags: APUS_VOCABULARY.yieldingTags,
};

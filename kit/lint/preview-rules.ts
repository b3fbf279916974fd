import { importWithoutPaths, staleImport, unreadFile } from "./preview/file-rules.ts";
import { clockInMilliseconds, inputLeftOn, unseenInput } from "./preview/input-rules.ts";
import {
  fatalTemplate,
  redefinedKeyframes,
  riskyClassName,
  riskyEntity,
  riskyEscape,
  riskyNumber,
  unreportedMistake,
} from "./preview/real-host-rules.ts";
import { incompleteRestart } from "./preview/restart-rule.ts";
import type { PreviewRule, StudioRule } from "./preview/rule.ts";
import {
  cellOutsideAtlas,
  classNeverLoaded,
  lateNative,
  missingTranslation,
  partialModel,
  unansweredCall,
  undeclaredAtlas,
  unmatchedImage,
} from "./preview/story-rules.ts";
import { misreadRequest, noHello, notUtf8, refusedRequest, unknownVersion } from "./preview/wire-rules.ts";

export const STUDIO_RULES: readonly StudioRule[] = [noHello, unreadFile, incompleteRestart];

export const HOST_RULES: readonly PreviewRule[] = [
  unknownVersion,
  refusedRequest,
  misreadRequest,
  notUtf8,
  lateNative,
  classNeverLoaded,
  partialModel,
  unansweredCall,
  missingTranslation,
  undeclaredAtlas,
  cellOutsideAtlas,
  unmatchedImage,
  importWithoutPaths,
  unseenInput,
  inputLeftOn,
  clockInMilliseconds,
  riskyEscape,
  riskyEntity,
  riskyNumber,
  riskyClassName,
  redefinedKeyframes,
  staleImport,
  fatalTemplate,
  unreportedMistake,
];

export const PREVIEW_RULES = [...STUDIO_RULES, ...HOST_RULES];

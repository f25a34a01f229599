// What the module adds to Foundry, and what it uses of the game systems.

export {};

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      getSceneControlButtons(controls: Record<string, foundry.applications.ui.SceneControls.Control>): void;
    }
  }
}

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "hardwon.connections": Record<string, Connection | null>;
    "hardwon.table": Table;
    "hardwon.announced": number;
    "hardwon.seating": Seating;
  }

  interface FlagConfig {
    ChatMessage: { hardwon: MessageFlags };
    Actor: { hardwon: { coached: boolean } };
  }

  interface CONFIG {
    T2K4E: { skills: Choices; attributes: Choices };
  }

  namespace CONFIG {
    interface Queries {
      "hardwon.ask": (question: { route: keyof Answers; params: Fields; player?: string | null }) => Promise<Relayed>;
    }
  }

  interface ReadyGame {
    t2k4e: { roller: YearZeroRoller };
  }

  interface YearZeroRoller {
    taskCheck(options: Fields): Promise<unknown>;
    cufCheck(options?: { actor?: unknown }): Promise<unknown>;
  }

  interface YearZeroRoll {
    options: { name?: string; actorId?: string; itemId?: string; hardwon?: Stamp; hardwonMode?: unknown };
    toMessage(data?: Fields, options?: Fields): Promise<unknown>;
    baseSuccessQty: number;
  }

  /** One alternative of an On-the-Fly formula. */
  interface OnTheFly {
    type: string;
    name?: string;
    mod?: string;
    path?: string;
    melee?: string;
    target?: number | string;
    isSkillOnly?: boolean;
    isSpellOnly?: boolean;
    next?: OnTheFly;
  }

  interface TargetedRoll {
    thing: string;
    chatthing?: string;
    rtotal: number;
    failure: boolean;
    isCritSuccess: boolean;
    fromUser: string;
  }

  const GURPS: {
    lastTargetedRolls: Record<string, TargetedRoll | undefined>;
    parselink(formula: string): { action?: OnTheFly };
    findSkillSpell(
      system: unknown,
      name: string,
      skillOnly?: boolean,
      spellOnly?: boolean,
    ): { name: string } | undefined;
  };
}
